framework_sources = files(
  'command_line.cpp',
  'config.cpp',
  'core.cpp',
  'hana.cpp',
  'laws.cpp',
  'read.cpp',
  'stages.cpp',
  'types.cpp',
)
test('framework', executable('framework', framework_sources, dependencies: test_dep))

toml_dep = dependency('tomlplusplus', include_type: 'system')
docs = meson.project_source_root() / 'docs'
test('nested_python', executable('nested_python', 'nested_python.cpp', dependencies: [test_dep, toml_dep]))

server_example = executable(
  'server',
  docs / 'examples/server.cpp',
  dependencies: [preflight_dep, toml_dep],
  cpp_args: strict,
)
# toml++'s shared library is built with exceptions, so this program takes it as headers only.
settings_tool = executable(
  'settings_tool',
  'settings_tool.cpp',
  dependencies: [preflight_dep, doctest_dep, dependency('nlohmann_json'), toml_dep.partial_dependency(includes: true)],
  cpp_args: strict + ['-fno-exceptions', '-fno-rtti'] + cpp.get_supported_arguments('-fno-sanitize=vptr'),
)
validating_python = import('python').find_installation(
  import('fs').exists('/usr/bin/python3') ? '/usr/bin/python3' : 'python3',
  modules: ['jsonschema'],
)
test('settings_files', validating_python, args: [files('files.py'), settings_tool, server_example], timeout: 300)

python_fields = executable('python_fields', 'python_fields.cpp', dependencies: preflight_dep, cpp_args: strict)
test('fields.md', python_fields, args: files(docs / 'fields.md'), suite: 'docs')

foreach page : ['own-settings.md', 'own-settings-types.md', 'own-settings-layers.md']
  test(page, python, args: [doc_samples, files(docs / page), compile_command], suite: 'docs', timeout: 300)
endforeach
