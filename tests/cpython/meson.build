json_dep = dependency('nlohmann_json')
threads_dep = dependency('threads')
examples = meson.project_source_root() / 'docs/examples'

programs = {
  'probe': files('probe.cpp'),
  'host': files('host/changes.cpp', 'host/presets.cpp', 'host/process.cpp', 'host/start.cpp', 'host/threads.cpp'),
  'lean_host': files('lean_host.cpp'),
  'explain': files(examples / 'explain.cpp'),
  'venv_host': files(examples / 'venv_host.cpp'),
  'bundle_host': files(examples / 'bundle_host.cpp'),
  'plugin_host': files(examples / 'plugin_host.cpp'),
}
scripts = ['differential', 'explain', 'faults', 'hosts', 'lean', 'other_platforms', 'plan', 'rules', 'schema']
if get_option('exhaustive')  # it asks glibc's malloc, which a sanitizer would replace
  programs += {'restarts': files('restarts.cpp')}
  scripts += 'restarts'
endif
loader = executable('loader', 'loader.cpp', dependencies: dl_dep)

described = []
libraries = []
foreach each : pythons
  facts = run_command(each, files('describe_python.py'), check: true).stdout().split('\n')
  described += [facts]
  libraries += facts[2]
endforeach

foreach facts : described
  version = facts[0]
  libpython = facts[2]
  # Not -isystem, with which GCC follows the links in Debian's debug headers to the ordinary pyconfig.h.
  how = {'dependencies': [preflight_dep, json_dep, doctest_dep, threads_dep], 'cpp_args': ['-I' + facts[1], strict]}
  if libpython != ''
    # A run path that LD_LIBRARY_PATH overrides, for the tests that move libpython.
    how += {'link_args': [libpython, '-Wl,--enable-new-dtags'], 'build_rpath': import('fs').parent(libpython)}
  endif
  paths = environment({'PYTHONDONTWRITEBYTECODE': '1', 'PREFLIGHT_LOADER': loader.full_path()})
  paths.set('PREFLIGHT_LIBRARIES', libraries, separator: '\t')
  paths.set('PREFLIGHT_COMPILE', compile_command, separator: '\t')

  foreach program, sources : programs
    name = program + '-' + version
    main = program == 'host' ? [doctest_main] : []
    if libpython != ''
      executable(name, sources, link_whole: main, kwargs: how)
    else
      preloaded = shared_module(name, sources, 'preload.cpp', link_whole: main, kwargs: how)
      configure_file(
        input: 'preloaded.sh.in',
        output: name,
        configuration: {'library': preloaded.full_path(), 'python': facts[3]},
      )
    endif
    paths.set('PREFLIGHT_' + program.to_upper(), meson.current_build_dir() / name)
  endforeach
  if libpython != ''
    paths.set('PREFLIGHT_PLUGIN', shared_module('plugin-' + version, 'plugin.cpp', kwargs: how).full_path())
  endif

  # What depends on the compiler and not on the version is tested with the first Python only.
  is_first = version == described[0][0]
  foreach script : scripts + (is_first ? ['constant_evaluation'] : [])
    test(
      script + '-' + version,
      find_program(facts[3]),
      args: [files('../support/unittest_tap.py'), 'test_' + script],
      workdir: meson.current_source_dir(),
      env: paths,
      protocol: 'tap',
      timeout: 900,
      suite: ['cpython', script],
    )
  endforeach
  if is_first
    python_compile_command = compile_command + ['-I' + facts[1]]
  endif
endforeach
