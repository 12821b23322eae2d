suites += {'norm': {'sources': files('norm.c', 'reference.c'), 'cpus': ['a53', 'sve16', 'sve48', 'sve256']}}
