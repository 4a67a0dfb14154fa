foreach mistake : [
  'all_at_once',
  'isolation',
  'misspelt_field',
  'module_twice',
  'no_pause_there',
  'other_target',
  'own_gil_shared_allocator',
  'run_time_field',
  'stage_needs_site',
  'unknown_stage',
  'wrong_type_at_run_time',
]
  test(mistake, python, args: [must_fail, files(mistake + '.cpp'), python_compile_command], suite: 'must_fail', timeout: 120)
endforeach
