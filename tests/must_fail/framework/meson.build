foreach mistake : [
  'append_to_scalar',
  'broken_rule',
  'default_out_of_range',
  'duplicate_field',
  'fraction_for_integer',
  'narrowing',
  'no_layer_can_help',
  'stage_cycle',
  'stage_duplicate',
  'stage_switched_off',
  'stage_unknown',
  'unknown_field',
  'unknown_field_in_get',
  'unknown_pass',
  'unknown_rule',
  'wrong_type',
]
  test(mistake, python, args: [must_fail, files(mistake + '.cpp'), compile_command], suite: 'must_fail')
endforeach
