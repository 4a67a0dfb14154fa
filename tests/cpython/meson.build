json_dep = dependency('nlohmann_json')
system_deps = [dependency('dl'), dependency('threads')]
examples = meson.project_source_root() / 'docs/examples'

programs = {
  'probe': files('probe.cpp'),
  'explain': files(examples / 'explain.cpp'),
}

foreach each : pythons
  facts = run_command(each, files('describe_python.py'), check: true).stdout().split('\n')
  version = facts[0]
  python_args = ['-I' + facts[1]]
  libpython = facts[2]
  link_args = libpython == '' ? [] : [libpython]
  deps = [preflight_dep, json_dep, doctest_dep, system_deps]
  paths = environment({'PYTHONDONTWRITEBYTECODE': '1'})
  built = []

  foreach program, sources : programs
    name = program + '-' + version
    if libpython != ''
      built += executable(name, sources, dependencies: deps, cpp_args: [python_args, strict], link_args: link_args, build_rpath: import('fs').parent(libpython))
    else
      built += shared_module(name, sources, 'preload.cpp', dependencies: deps, cpp_args: [python_args, strict])
      configure_file(input: 'preloaded.sh.in', output: name, configuration: {'library': built[-1].full_path(), 'python': facts[3]})
    endif
    paths.set('PREFLIGHT_' + program.to_upper(), meson.current_build_dir() / name)
  endforeach
endforeach
