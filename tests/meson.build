cpp = meson.get_compiler('cpp')
strict = cpp.get_supported_arguments('-Wconversion', '-Wshadow')
# Debian's doctest has no pkg-config file, so without CMake only its header can be found.
doctest_dep = dependency('doctest', required: false)
if not doctest_dep.found()
  cpp.has_header('doctest/doctest.h', required: true)
  doctest_dep = declare_dependency()
endif
doctest_main = static_library('doctest_main', 'support/main.cpp', dependencies: doctest_dep, pic: true)
test_dep = declare_dependency(dependencies: [preflight_dep, doctest_dep], link_with: doctest_main, compile_args: strict)

pythons = get_option('pythons')
python = find_program(pythons.length() > 0 ? pythons[0] : 'python3')
must_fail = files('support/must_fail.py')
doc_samples = files('support/doc_samples.py')
compile_command = cpp.cmd_array() + ['-std=' + get_option('cpp_std'), '-I' + meson.project_source_root() / 'include']

subdir('framework')
subdir('must_fail/framework')
subdir('model')
if pythons.length() > 0
  subdir('cpython')
  subdir('must_fail/cpython')
  subdir('docs')
endif

if get_option('exhaustive')
  foreach script : [
    'bindings/test_bindings',
    'cost/test_cost',
    'fuzz/test_fuzz',
    'packaging/test_builds',
    'packaging/test_packaging',
    'packaging/test_systems',
    'threads/test_threads',
    'windows/test_wine',
  ]
    folder = script.split('/')[0]
    test(
      script.split('/test_')[1],
      python,
      args: [files('support/unittest_tap.py'), script.split('/')[1]],
      workdir: meson.current_source_dir() / folder,
      env: {'PYTHONDONTWRITEBYTECODE': '1'},
      protocol: 'tap',
      timeout: 1200,
      priority: 1,
    )
  endforeach
endif
