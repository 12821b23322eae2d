suites += {
  'dispatch': {'sources': files('dispatch.c')},
  'dispatch-early': {'sources': files('early.c'), 'cpus': ['a53', 'sve32'], 'elf_only': true},
}
