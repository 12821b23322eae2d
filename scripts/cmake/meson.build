# Meson's cmake module would write these files, but it needs CMake to be installed.
package_dir = get_option('libdir') / 'cmake' / 'a64k'
package = {
  'PACKAGE_DIR': get_option('prefix') / package_dir,
  'INCLUDE_DIR': get_option('prefix') / get_option('includedir'),
  'KIND': library_kind == 'static' ? 'STATIC' : 'SHARED',
  'FILE': import('fs').name(exported.full_path()),
  'LIBRARIES': library_kind == 'static' and libm.found() ? 'm' : '',
  'VERSION': meson.project_version(),
  'OLDEST_COMPATIBLE': abi_version,
}
foreach name : ['a64k-config.cmake', 'a64k-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: package, format: 'cmake@',
                 install_dir: package_dir)
endforeach
