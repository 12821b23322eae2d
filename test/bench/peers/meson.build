# Each peer joins a64k-bench if it is installed, in a version with the interface that we call.
peers = {
  'libsodium': [dependency('libsodium', required: false)],
  'libb2': [dependency('libb2', required: false)],
  'openssl': [dependency('libcrypto', version: '>=3.0', method: 'pkg-config', required: false)],
  'onnxruntime': [dependency('libonnxruntime', version: '>=1.22', method: 'pkg-config',
                             include_type: 'system', required: false)],
}

xnnpack = [cc.find_library('XNNPACK', has_headers: 'xnnpack.h', required: false),
           cc.find_library('pthreadpool', has_headers: 'pthreadpool.h', required: false)]
foreach year : xnnpack[0].found() and xnnpack[1].found() ? ['2022', '2024'] : []
  api = declare_dependency(compile_args: '-DXNNPACK_API=' + year)
  source = files('xnnpack_@0@.c'.format(year))
  if cc.compiles(source, name: 'XNNPACK\'s API of ' + year, dependencies: xnnpack + api,
                 args: '-Werror=implicit-function-declaration',
                 include_directories: internal_includes)
    peers += {'xnnpack': xnnpack + declare_dependency(sources: source, dependencies: api)}
  endif
endforeach

peer_libraries = []
sleef = dependency('sleef', required: false)
if with_asm and sleef.found() and cc.has_function('Sleef_expfx_u10sve', dependencies: sleef)
  peers += {'sleef': [sleef]}
  peer_libraries += static_library('sleef_sve', 'sleef_sve.c',
                                   c_args: '-march=armv8.2-a+sve',
                                   dependencies: [support_dep, sleef])
endif

peer_sources = []
peer_dependencies = []
foreach peer, libraries : peers
  installed = true
  foreach library : libraries
    installed = installed and library.found()
  endforeach
  if installed
    peer_sources += files(peer + '.c')
    peer_dependencies += libraries
  endif
endforeach
