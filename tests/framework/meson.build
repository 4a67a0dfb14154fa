framework_sources = files('config.cpp', 'core.cpp', 'hana.cpp', 'laws.cpp', 'read.cpp', 'stages.cpp')
test('framework', executable('framework', framework_sources, dependencies: test_dep))
