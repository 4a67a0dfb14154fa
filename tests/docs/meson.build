root = meson.project_source_root()
foreach page : ['README', 'docs/api', 'docs/embedding', 'docs/migrating', 'docs/predicting', 'docs/rules', 'docs/stages']
  test(page.split('/')[-1], python, args: [doc_samples, root / page + '.md', python_compile_command], suite: 'docs', timeout: 120)
endforeach
test('mistake', python, args: [must_fail, root / 'docs/examples/mistake.cpp', python_compile_command], suite: 'docs', timeout: 120)

rules_page = executable('rules_page', 'rules_page.cpp', dependencies: preflight_dep, cpp_args: strict)
test('rules.md', rules_page, args: files(root / 'docs/rules.md'), suite: 'docs')

picture = executable('stage_picture', 'stage_picture.cpp', dependencies: preflight_dep)
test(
  'current',
  python,
  args: [files('../support/unittest_tap.py'), 'test_docs'],
  workdir: meson.current_source_dir(),
  env: {'PREFLIGHT_STAGE_PICTURE': picture.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
  protocol: 'tap',
  suite: 'docs',
)
