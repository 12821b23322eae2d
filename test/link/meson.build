if not with_asm or get_option('b_sanitize') != 'none'
  subdir_done()
endif

python = find_program('python3')
link_environment = {
  'ARCHIVE': liba64k.full_path(),
  'BUILD_DIR': meson.project_build_root(),
  'VERSION': meson.project_version(),
  'FEATURES': with_sve ? '0x7f' : '0x4f', # what this build uses on QEMU's `max`
}

test('hygiene', python,
     args: ['-B', files('hygiene.py'), liba64k, static_library('broken', 'broken.S'),
            hosted ? [] : '--freestanding', with_sve ? [] : '--without-sve'],
     protocol: 'tap', suite: 'link', timeout: 300)
test('footprint', python, args: ['-B', files('footprint.py'), liba64k], suite: 'link', timeout: 300)

# Each test is a function of a script. The suite `packaging` makes its own builds, whatever this one is.
images = []
if hosted
  scripts = {
    'hardened': ['shared', 'static_pie', 'musl', 'large_program', 'bti'],
    'packaging': ['installed', 'tarball', 'readme', 'subproject'],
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

foreach script, functions : scripts
  foreach function : functions
    test(script + ' ' + function, find_program(script + '.sh'),
         args: function,
         env: link_environment,
         depends: [liba64k, images],
         suite: script in ['packaging', 'systems'] ? ['link', 'packaging'] : 'link',
         timeout: 600)
  endforeach
endforeach
