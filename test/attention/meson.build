problems = files('problem.c', 'reference.c', '../tensor/views.c')
suites += {
  'attention-shapes': {'sources': files('shapes.c') + problems},
  'attention-values': {
    'sources': files('values.c') + problems,
    'cpus': ['a53', 'nosve', 'a64fx', 'sve32'],
  },
  'attention-refusals': {'sources': files('refusals.c') + problems, 'cpus': ['a53']},
  'attention-step': {'sources': files('step.c'), 'cpus': ['a53', 'sve16', 'sve32', 'sve48', 'sve256']},
}

openmp = dependency('openmp', required: false)
if openmp.found()
  example = executable('attention', '../../docs/examples/attention.c',
                       dependencies: [a64k_dep, openmp])
  foreach cpu, runner : runners
    if cpu in ['native', 'n1', 'sve32']
      test('the attention example on ' + cpu, find_program('example.py'), args: [runner, example],
           env: {'OMP_NUM_THREADS': '4'}, suite: ['attention', 'openmp', cpu])
    endif
  endforeach
else
  test('the attention example', skip, args: 'needs OpenMP', suite: ['attention', 'openmp'])
endif
