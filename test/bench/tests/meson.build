python = find_program('python3', native: true, required: false)
if not python.found()
  test('bench', skip, args: 'needs Python', suite: 'bench')
  subdir_done()
endif

# Each module of tests, with the CPU that it runs a64k-bench on.
bench_tests = []
bench_programs = [bench, bench_no_peers]
if 'native' in runners
  bench_tests += [['program', 'native']]
endif
if 'sve32' in runners
  bench_tests += [['program', 'sve32'], ['figures', 'sve32']]
  if find_program('llvm-mca-22', native: true, required: false).found()
    bench_tests += [['model', 'sve32']]
  else
    test('bench model', skip, args: 'needs LLVM 22', suite: 'bench')
  endif
  bench_programs += executable(
    'a64k-bench-faulty', 'faults.c',
    link_whole: bench_frame,
    link_args: ['-Wl,--wrap=a64k_exp_f32,--wrap=a64k_add_f16,--wrap=a64k_attention',
                '-Wl,--wrap=a64k_softmax_f32,--wrap=a64k_blake2b_many'],
    dependencies: bench_dependencies)
endif

foreach entry : bench_tests
  test('bench @0@ on @1@'.format(entry[0], entry[1]), python,
       args: ['-m', 'unittest', 'test_' + entry[0]],
       workdir: meson.current_source_dir(),
       env: {
         'A64K_BUILD': meson.project_build_root(),
         'A64K_RUNNER': ' '.join(runners[entry[1]]),
         'PYTHONPATH': meson.project_source_root() / 'scripts',
       },
       depends: bench_programs,
       suite: 'bench',
       timeout: 900)
endforeach
