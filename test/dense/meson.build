harness = files('harness.c')
# The other CPUs run the same kernels, and the shorter suites show that they can.
every_length = ['a53', 'n1', 'sve16', 'sve32', 'sve48', 'sve256']
suites += {
  'elementwise': {'sources': harness + files('elementwise.c'), 'cpus': every_length},
  'softmax': {'sources': harness + files('softmax.c'), 'cpus': every_length},
  'answers': {'sources': harness + files('known_answers.c')},
  'contracts': {'sources': harness + files('contracts.c')},
  # These CPUs have every feature, so limits reach every kernel.
  'elementwise-sweeps': {'sources': harness + files('elementwise_sweeps.c'), 'cpus': ['sve32']},
  'softmax-sweeps': {'sources': harness + files('softmax_sweeps.c'), 'cpus': ['sve16']},
}
