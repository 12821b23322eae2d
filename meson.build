project('a64k', 'c',
        version: '0.1.0', # test/link checks that a64k.h says the same
        license: 'MIT',
        meson_version: '>=1.0.0',
        default_options: ['buildtype=debugoptimized', 'c_std=c11', 'warning_level=2'])

cc = meson.get_compiler('c')
hosted = host_machine.system() != 'none' and cc.get_define('__STDC_HOSTED__') == '1'
apple = cc.get_define('__APPLE__') != ''
# The assembly is for little-endian AArch64 with 64-bit pointers, in ELF or Mach-O.
with_asm = (cc.get_define('__AARCH64EL__') != '' and cc.get_define('__LP64__') != ''
            and (apple or cc.get_define('__ELF__') != ''))
with_sve = with_asm and get_option('sve')
if not hosted and not with_asm
  error('A freestanding build has no portable float code, so it needs a compiler for AArch64')
endif

public_includes = include_directories('include')
internal_includes = include_directories('.', 'include')
config_args = [
  '-DA64K_WITH_ASM=@0@'.format(with_asm.to_int()),
  '-DA64K_WITH_SVE=@0@'.format(with_sve.to_int()),
]
library_args = config_args + [
  '-ffunction-sections',
  '-fdata-sections',
  '-fasynchronous-unwind-tables',
  '-fno-fast-math', # a parent project's flags must not remove the handling of NaN and infinity
  '-Wmissing-prototypes',
]
if with_asm and not apple
  library_args += ['-mbranch-protection=standard', '-ffixed-x18']
endif
if not hosted
  library_args += ['-ffreestanding', '-fno-stack-protector']
  library_args += cc.get_supported_arguments('-fno-tree-loop-distribute-patterns')
endif
# Whatever the build type, the C is optimised in a way that is tested: other levels and LTO take a
# call past 4 KiB of stack, and unoptimised code calls memcpy, which a freestanding build lacks.
library_args += [get_option('optimization') == 's' ? '-Os' : '-O2', '-fno-lto']
libm = hosted ? cc.find_library('m', required: false) : dependency('', required: false)

sources = []
objects = []
foreach path : import('fs').read('sources.txt').split()
  wanted = not path.startswith('asm/') or (path.contains('sve') ? with_sve : with_asm)
  if wanted and not path.contains('blake2b/')
    sources += files(path)
  endif
endforeach
subdir('c/blake2b')

liba64k = static_library('a64k', sources,
                         objects: objects,
                         c_args: library_args,
                         include_directories: internal_includes,
                         dependencies: libm,
                         pic: true,
                         install: not meson.is_subproject())
a64k_dep = declare_dependency(link_with: liba64k,
                              include_directories: public_includes,
                              dependencies: libm)
meson.override_dependency('a64k', a64k_dep)

# A parent project gets the archive alone.
if meson.is_subproject()
  subdir_done()
endif

install_headers('include/a64k.h')
import('pkgconfig').generate(
  liba64k,
  description: 'AArch64 kernels for softmax, elementwise operations and BLAKE2b')
subdir('scripts/cmake')

if get_option('tests') and hosted
  subdir('test')
elif get_option('tests')
  subdir('docs/examples/firmware')
  subdir('test/link')
endif
