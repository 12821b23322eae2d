if not with_asm or get_option('b_sanitize') != 'none'
  subdir_done()
elif build_machine.system() != 'linux'
  test('linking', skip, args: 'needs Linux', suite: 'link')
  subdir_done()
endif

link_environment = {
  'ARCHIVE': liba64k.full_path(),
  'BUILD_DIR': meson.project_build_root(),
  'LIBRARY_KIND': library_kind,
  'VERSION': meson.project_version(),
  'FEATURES': with_sve ? '0x7f' : '0x4f', # what this build uses on QEMU's `max`
  'GNU_PREFIX': build_machine.cpu_family() == 'aarch64' ? '' : 'aarch64-linux-gnu-',
  'AARCH64_ROOT': meson.get_external_property('aarch64_root', ''),
  'PYTHONDONTWRITEBYTECODE': '1',
}

smallest = not hosted and not with_sve and get_option('optimization') == 's'
checks = {
  'hygiene': ['--broken', static_library('broken', 'broken.S'),
              hosted ? [] : '--freestanding', with_sve ? [] : '--without-sve'],
  'footprint': smallest ? ['--smallest'] : [],
}
foreach tool, arguments : checks
  test(tool, find_program(tool + '.py'),
       args: [liba64k, arguments], env: link_environment, suite: 'link', timeout: 600)
endforeach

# Each test is a function of a script.
images = []
if hosted
  scripts = {
    'hardened': ['shared', 'static_pie', 'musl', 'large_program', 'bti'],
    'packaging': ['installed', 'readme', 'tarball', 'subproject', 'fetch_content'],
    'foreign': ['source_list', 'whole_library', 'other_cpu', 'refusals', 'boot_loader'],
    'systems': ['detection', 'macos'],
  }
else
  scripts = {'firmware': ['no_stdlib', 'example', 'early_boot']}
  images += firmware
  foreach name : ['misaligned_load', 'vector_instruction']
    images += executable(name + '.elf', 'early_boot.c',
                         c_args: [early_args, '-D' + name.to_upper()],
                         include_directories: internal_includes,
                         dependencies: [board, a64k_dep])
  endforeach
endif

# The suite `packaging` makes its own builds, so one run of it serves for every build.
foreach script, functions : scripts
  foreach function : functions
    tests_this_build = script in ['hardened', 'firmware'] or function == 'installed'
    test(script + ' ' + function, find_program(script + '.sh'),
         args: function,
         env: link_environment,
         depends: [liba64k, exported, images],
         suite: tests_this_build ? 'link' : ['link', 'packaging'],
         priority: tests_this_build ? 0 : 1,
         timeout: 900)
  endforeach
endforeach
