project('a64k', 'c',
        version: '0.2.0', # test/link checks that a64k.h says the same
        license: 'MIT',
        meson_version: '>=0.61.0',
        default_options: ['buildtype=debugoptimized', 'c_std=c11', 'warning_level=2',
                          'default_library=static'])

cc = meson.get_compiler('c')
public_includes = include_directories('include')
internal_includes = include_directories('.', 'include')

# c/config.h decides what the build holds, unless an option overrides it.
config_args = []
if not get_option('asm')
  config_args += '-DA64K_WITH_ASM=0'
endif
if not get_option('sve')
  config_args += '-DA64K_WITH_SVE=0'
endif
if host_machine.system() == 'none'
  config_args += '-ffreestanding'
endif
config = {}
foreach name : ['WITH_ASM', 'WITH_SVE', 'HOSTED']
  config += {name: cc.get_define('A64K_' + name, prefix: '#include "c/config.h"',
                                 args: config_args, include_directories: internal_includes) == '1'}
endforeach
with_asm = config['WITH_ASM']
with_sve = config['WITH_SVE']
hosted = config['HOSTED']
apple = cc.get_define('__APPLE__') != ''
if not hosted and not with_asm
  error('A freestanding build has no portable float code, so it needs the AArch64 assembly')
endif

# Whatever the build type or a parent project asks for, the C is compiled in a way that is tested:
# optimised and without LTO, for the stack limit, and with NaN and infinity.
optimised_args = [get_option('optimization') == 's' ? '-Os' : '-O2', '-fno-fast-math']
if cc.get_id() == 'clang' # version 14 warns when that undoes a parent's -ffast-math
  optimised_args += ['-Wno-unknown-warning-option', '-Wno-overriding-t-option']
endif
library_args = config_args + optimised_args + [
  '-fno-lto',
  '-ffunction-sections', '-fdata-sections', # so that a link drops what it does not call
  '-fasynchronous-unwind-tables',
  '-Wmissing-prototypes',
]
if with_asm
  library_args += '-fno-builtin' # so that no loop becomes a call into libc
endif
if with_asm and not apple
  library_args += ['-mbranch-protection=standard', '-ffixed-x18'] # as the assembly has
endif
if not hosted
  library_args += '-fno-stack-protector'
endif
libm = hosted ? cc.find_library('m', required: false) : dependency('', required: false)

sources = []
foreach path : import('fs').read('sources.txt').split()
  wanted = not path.startswith('asm/') or (path.contains('sve') ? with_sve : with_asm)
  if wanted
    sources += files(path)
  endif
endforeach

# The archive is always built: the shared library takes its objects, and tests its hidden symbols.
library_kind = get_option('default_library')
liba64k = static_library('a64k', sources,
                         c_args: library_args,
                         include_directories: internal_includes,
                         dependencies: libm,
                         pic: true,
                         install: library_kind != 'shared' and not meson.is_subproject())
archive_dep = declare_dependency(link_with: liba64k,
                                 include_directories: public_includes,
                                 dependencies: libm)

# Before 1.0 a minor release may change the ABI.
version_parts = meson.project_version().split('.')
abi_version = version_parts[0] == '0' ? '0.' + version_parts[1] : version_parts[0]

exported = liba64k
a64k_dep = archive_dep
if library_kind != 'static'
  # Binding a symbol on its first call would add the dynamic linker's stack to ours.
  exported = shared_library('a64k',
                            objects: liba64k.extract_all_objects(recursive: true),
                            link_args: apple ? [] : cc.get_supported_link_arguments('-Wl,-z,now'),
                            dependencies: libm,
                            version: meson.project_version(),
                            soversion: abi_version,
                            install: true)
  a64k_dep = declare_dependency(link_with: exported, include_directories: public_includes)
endif
meson.override_dependency('a64k', a64k_dep)

# A parent project gets the library alone.
if meson.is_subproject()
  subdir_done()
endif

install_headers('include/a64k.h')
import('pkgconfig').generate(
  exported,
  description: 'AArch64 kernels for attention, softmax, elementwise operations and BLAKE2b')
subdir('scripts/cmake')

a64k_dep = archive_dep
if get_option('tests')
  if not hosted
    subdir('docs/examples/firmware')
  endif
  subdir('test')
endif
