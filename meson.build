project(
  'preflight',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'buildtype=plain'],
)

boost_dep = dependency('boost', version: '>=1.74', include_type: 'system')
dl_dep = dependency('dl', required: false)
preflight_dep = declare_dependency(include_directories: 'include', dependencies: [boost_dep, dl_dep])
meson.override_dependency('preflight', preflight_dep)

if not meson.is_subproject()
  install_subdir('include/preflight', install_dir: get_option('includedir'))
  install_data('preflightConfig.cmake', install_dir: get_option('datadir') / 'cmake/preflight')
  import('pkgconfig').generate(
    name: 'preflight',
    description: 'Compile-time configuration, and a checked start for embedded CPython',
    install_dir: get_option('datadir') / 'pkgconfig',
  )
  if get_option('tests')
    subdir('tests')
  endif
endif
