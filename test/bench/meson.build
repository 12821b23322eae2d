jansson = dependency('jansson', required: false)
openmp = dependency('openmp', required: false)
if not jansson.found() or not openmp.found()
  test('bench', skip, args: 'needs Jansson and OpenMP', suite: 'bench')
  subdir_done()
endif

bench_dependencies = [support_dep, jansson, openmp]
bench_frame = static_library(
  'bench',
  'cases.c', 'check.c', 'clock.c', 'defaults.c', 'family.c', 'kernels.c', 'main.c', 'measure.c',
  'names.c', 'operands.c', 'options.c', 'peers.c', 'peers/libm.c', 'report_json.c',
  'report_table.c', 'shape.c', 'values.c', 'words.c', 'work.c',
  'families/attention.c', 'families/elementwise.c', 'families/hash.c', 'families/lookup.c',
  'families/norm.c', 'families/softmax.c', 'families/softmax_step.c',
  '../attention/reference.c', '../norm/reference.c',
  dependencies: bench_dependencies)

subdir('peers')

# The model traces a64k's first call, which must not bind symbols. It uses the second program where
# it can, because that starts many times faster under tracing.
bench_link_args = cc.get_supported_link_arguments('-Wl,-z,now')
bench = executable('a64k-bench', peer_sources,
                   link_whole: [bench_frame] + peer_libraries,
                   link_args: bench_link_args,
                   dependencies: bench_dependencies + peer_dependencies)
bench_no_peers = executable('a64k-bench-no-peers',
                            link_whole: bench_frame,
                            link_args: bench_link_args,
                            dependencies: bench_dependencies)

subdir('tests')
