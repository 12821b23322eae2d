problems = files('problem.c', 'reference.c', '../tensor/views.c')
suites += {
  'attention-shapes': {'sources': files('shapes.c') + problems},
  'attention-values': {'sources': files('values.c') + problems},
  'attention-refusals': {'sources': files('refusals.c') + problems, 'cpus': ['a53']},
  'attention-step': {'sources': files('step.c'), 'cpus': ['a53', 'sve16', 'sve32', 'sve48', 'sve256']},
}
