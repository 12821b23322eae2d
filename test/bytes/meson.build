suites += {'bytes': {'sources': files('bytes.c'), 'cpus': ['a53']}}
