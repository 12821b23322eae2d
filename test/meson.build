# Registers a test that cannot run: test(NAME, skip, args: REASON, suite: ...).
skip = find_program('skip.sh')

if not hosted
  subdir('link')
  subdir_done()
endif

# The emulated CPUs. QEMU's default pointer authentication is many times slower than pauth-impdef.
emulated_cpus = {
  'a53': 'cortex-a53',
  'n1': 'neoverse-n1',
  'a64fx': 'a64fx',
  'nosve': 'max,pauth-impdef=on,sve=off,sme=off',
}
foreach bytes : ['16', '32', '48', '256']
  emulated_cpus += {'sve' + bytes: 'max,pauth-impdef=on,sve-default-vector-length=' + bytes}
endforeach

qemu = find_program('qemu-aarch64', native: true, required: false)
check = dependency('check', required: false)

# What goes before a program's path to run it on each CPU.
runners = meson.is_cross_build() ? {} : {'native': []}
sanitized = get_option('b_sanitize') != 'none' # such programs do not run under QEMU
if with_asm and not sanitized
  if qemu.found() and host_machine.system() == 'linux'
    foreach cpu, model : emulated_cpus
      runners += {cpu: [qemu.full_path(), '-cpu', model]}
    endforeach
  else
    test('emulated CPUs', skip, args: 'needs qemu-aarch64 on Linux', suite: emulated_cpus.keys())
  endif
endif

# Where the libraries of AArch64 programs are, if not in the system's own directories.
aarch64_root = meson.get_external_property('aarch64_root', '')
if aarch64_root != ''
  add_test_setup('qemu', env: {'QEMU_LD_PREFIX': aarch64_root}, is_default: true)
endif

# A directory registers each Check suite in a line:
#   suites += {'NAME': {'sources': files(...)}}
# Optional keys: 'dependencies', 'c_args', 'link_args', 'elf_only', and 'cpus', the emulated CPUs to
# run on (default: all). A suite always runs natively where it can. A64K_TEST_CPU names the CPU.
# Each word of NAME selects it too: scripts/test runs "threads" under ThreadSanitizer, and leaves
# "sweeps" out of its second compiler's run.
suites = {}

subdir('support')
subdir('selftest')
subdir('dense')
subdir('dispatch')
subdir('blake2b')
subdir('tensor')
subdir('link')
subdir('bench')
subdir('ulp')
foreach family : ['attention', 'norm', 'bytes', 'assembly', 'ggml']
  if import('fs').exists(family / 'meson.build')
    subdir(family)
  endif
endforeach

env = find_program('env')
bind_now = cc.get_supported_link_arguments('-Wl,-z,now')
foreach name, suite : suites
  dependencies = [support_dep, check] + suite.get('dependencies', [])
  labels = [name] + (name.contains('-') ? name.split('-') : [])
  obstacle = check.found() ? '' : 'needs Check'
  foreach dependency : suite.get('dependencies', [])
    if not dependency.found()
      obstacle = 'needs a library that is missing; scripts/test names it first'
    endif
  endforeach
  if apple and (suite.get('elf_only', false) or 'link_args' in suite)
    obstacle = 'needs ELF and its linker'
  endif
  if obstacle != ''
    test(name, skip, args: obstacle, suite: labels)
    continue
  endif

  # Lazy binding would count against a kernel's stack.
  program = executable('test-' + name, suite['sources'], 'support/suite.c',
                       c_args: suite.get('c_args', []),
                       link_args: bind_now + suite.get('link_args', []),
                       dependencies: dependencies)
  foreach cpu, runner : runners
    if cpu == 'native' or cpu in suite.get('cpus', [cpu])
      test(name + ' on ' + cpu, env,
           args: ['A64K_TEST_CPU=' + cpu, runner, program],
           suite: labels + cpu,
           timeout: 180)
    endif
  endforeach
endforeach
