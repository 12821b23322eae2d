support_args = config_args + optimised_args + ['-D_GNU_SOURCE']
support_sources = files('cpu.c', 'dense.c', 'floats.c', 'guard.c', 'logits.c', 'reference.c',
                        'softmax.c')
if with_asm
  support_sources += files('abi.c', 'abi_trampoline.S', 'witness.c')
endif

# All but suite.h, and no need of Check.
support_dep = declare_dependency(
  link_with: static_library('support', support_sources,
                            c_args: support_args,
                            include_directories: internal_includes),
  compile_args: support_args,
  include_directories: internal_includes,
  dependencies: a64k_dep)
