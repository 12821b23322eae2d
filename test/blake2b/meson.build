oracles = [dependency('libsodium', required: false), dependency('libb2', required: false)]

# One stream takes the same code on every CPU. These three have a woven kernel each.
woven_cpus = ['a53', 'nosve', 'sve32']
blake2b_suites = {
  'stream': {'sources': files('stream.c', 'oracle.c'), 'cpus': ['a53', 'sve16']},
  'batch': {'sources': files('batch.c', 'oracle.c'), 'cpus': woven_cpus + 'sve256'},
  'refusals': {'sources': files('refusals.c', 'oracle.c'), 'cpus': ['a53']},
}
foreach name, suite : blake2b_suites
  suites += {'blake2b-' + name: suite + {'dependencies': oracles}}
endforeach

b2sum = executable('b2sum', '../../docs/examples/b2sum.c', dependencies: a64k_dep)
digests = executable('digests', 'digests.c', dependencies: a64k_dep)
foreach cpu, runner : runners
  if cpu in ['native', 'a53']
    test('b2sum equals coreutils on ' + cpu, find_program('test_b2sum.py'),
         args: [runner, b2sum], suite: ['blake2b', cpu], timeout: 180)
    test('blake2b equals hashlib on ' + cpu, find_program('test_hashlib.py'),
         args: [runner, digests], suite: ['blake2b', cpu])
  endif
endforeach

# Sanitizers rearrange the stack and add branches, so the rest would test them and not the library.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

if with_asm
  suites += {'blake2b-contracts': {'sources': files('contracts.c', 'calls.c'),
                                   'cpus': woven_cpus}}
endif

# The C as other trees compile it, with none of the library's own flags. Each copy comes before the
# archive in a link, and so replaces what is there.
foreign_flags = {'unoptimised': ['-O0']}
if with_asm
  foreign_flags = {
    'unoptimised': ['-O0', '-mstrict-align'],
    'small': ['-Os', '-ffreestanding'],
    'portable': ['-O2', '-DA64K_WITH_ASM=0'],
  }
endif
one_stream = files('../../c/blake2b/lane.c', '../../c/blake2b/oneshot.c',
                   '../../c/blake2b/portable.c', '../../c/blake2b/stream.c')
batches = files('../../c/blake2b/batch.c', '../../c/blake2b/many.c', '../../c/blake2b/tree.c',
                '../../c/blake2b/update_many.c') # these refuse -O0
copies = {}
foreach name, flags : foreign_flags
  copies += {name: declare_dependency(link_whole: static_library(
    'blake2b-' + name, one_stream, '-O0' in flags ? [] : batches,
    c_args: config_args + flags, include_directories: internal_includes))}
  suites += {'blake2b-stream-' + name: {'sources': blake2b_suites['stream']['sources'],
                                        'dependencies': oracles + copies[name], 'cpus': ['a53']}}
endforeach

if host_machine.system() == 'linux' and host_machine.cpu_family() in ['aarch64', 'x86_64']
  secrets = {'sources': files('secrets.c', 'calls.c', 'checkpoint.S'),
             'link_args': ['-Wl,-z,lazy'], 'cpus': ['sve32']}
  suites += {'blake2b-secrets': secrets}
  foreach name, copy : copies
    suites += {'blake2b-secrets-' + name: secrets + {'dependencies': [copy], 'cpus': ['a53']}}
  endforeach
endif

if 'sve16' in runners
  foreach name, copy : {'library': [], 'small': copies['small'], 'portable': copies['portable']}
    traced = executable('traced-' + name, 'traced.c', 'calls.c',
                        link_args: '-static',
                        include_directories: internal_includes,
                        dependencies: [copy, a64k_dep])
    test('blake2b-' + name + ' is constant-time', find_program('constant_time.py'),
         args: [runners['sve16'], traced, name == 'library' ? [] : 'mismatched'],
         suite: ['blake2b', 'sve16'], timeout: 300)
  endforeach
endif
