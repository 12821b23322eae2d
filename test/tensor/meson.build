views = files('views.c')
calls = views + files('calls.c')
softmax_reference = views + files('softmax_reference.c')
suites += {
  'tensor-elementwise': {'sources': files('elementwise.c') + calls},
  'tensor-matrices': {
    'sources': files('matrices.c') + calls,
    'cpus': ['a53', 'n1', 'nosve', 'sve32', 'sve48', 'sve256'],
  },
  'tensor-softmax': {'sources': files('softmax.c') + softmax_reference},
  'tensor-softmax-sweeps': {
    'sources': files('softmax_sweeps.c') + softmax_reference,
    'cpus': ['a53', 'n1', 'sve32', 'sve256'],
  },
  'tensor-copy': {'sources': files('copy.c') + calls, 'cpus': ['a53', 'sve32']},
  'tensor-refusals': {'sources': files('refusals.c') + views, 'cpus': ['a53']},
  'tensor-overlap': {'sources': files('overlap.c') + views, 'cpus': ['a53']},
  'tensor-tiles': {'sources': files('tiles.c') + views, 'cpus': ['a53']},
  'tensor-threads': {
    'sources': files('threads.c') + views,
    'dependencies': [dependency('threads')],
    'cpus': ['n1', 'sve32'],
  },
}

if with_asm
  suites += {'tensor-routes': {
    'sources': files('routes.c'),
    'link_args': ['-Wl,--wrap=a64k_lay_out'],
    'elf_only': true,
    'cpus': ['a53'],
  }}
  suites += {'tensor-softmax-routes': {
    'sources': files('softmax_routes.c'),
    'elf_only': true,
    'cpus': ['sve32'],
  }}
endif
