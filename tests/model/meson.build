test('model', executable('model', 'passes.cpp', 'settings.cpp', dependencies: test_dep))

if cpp.get_id() == 'clang'
  budget = [compile_command, '-fsyntax-only', '-fconstexpr-steps=524288', files('step_budget.cpp')]
  test('step_budget', find_program('env'), args: budget)
endif
