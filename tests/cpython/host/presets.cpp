#include <preflight/cpython.hpp>

#include "../../support/check.hpp"

#include <cstring>

namespace cpy = preflight::cpython;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-redundant-declaration): CPython's initializers are the oracle
extern "C" {
PyAPI_FUNC(void) _PyConfig_InitCompatConfig(PyConfig*);
PyAPI_FUNC(void) _PyPreConfig_InitCompatConfig(PyPreConfig*);
}
// NOLINTEND(bugprone-reserved-identifier, readability-redundant-declaration)

namespace {

template <class Struct, const auto& Fields = cpy::fields>
void check_bit_for_bit(const pf::store& preset, const Struct& real) {
    Struct ours;
    std::memset(&ours, 0, sizeof ours);
    const auto offsets = cpy::detail::offsets<Struct, Fields>.view();
    cpy::detail::write_numbers(preset, offsets, &ours);
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        CAPTURE(preset.field(i).name);
        if (offsets[i] < 0) continue;
        CHECK((preset.has(i) && preset[i].string.empty() && preset[i].items.empty()));
        CHECK(cpy::detail::member_at<int>(&ours, offsets[i]) ==
              cpy::detail::member_at<int>(const_cast<Struct*>(&real), offsets[i]));
    }
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): both zero their padding
    const bool has_same_bytes = std::memcmp(&ours, &real, sizeof ours) == 0;
    CHECK(has_same_bytes);
}

void check_preset(const cpy::config& preset, void (*initialize)(PyConfig*), void (*preinitialize)(PyPreConfig*)) {
    PyConfig config;
    PyPreConfig preconfig;
    initialize(&config);
    preinitialize(&preconfig);
    check_bit_for_bit(preset.values(), config);
    check_bit_for_bit(preset.values(), preconfig);
}

} // namespace

TEST_CASE("presets equal CPython's bit for bit") {
    check_preset(cpy::compat, _PyConfig_InitCompatConfig, _PyPreConfig_InitCompatConfig);
    check_preset(cpy::python, PyConfig_InitPythonConfig, PyPreConfig_InitPythonConfig);
    check_preset(cpy::isolated, PyConfig_InitIsolatedConfig, PyPreConfig_InitIsolatedConfig);
#if PY_VERSION_HEX >= 0x030C0000
    check_bit_for_bit<PyInterpreterConfig, cpy::declare::sub_fields>(cpy::sub_config(cpy::own_gil).values(),
                                                                     _PyInterpreterConfig_INIT);
    check_bit_for_bit<PyInterpreterConfig, cpy::declare::sub_fields>(cpy::sub_config(cpy::shared_gil).values(),
                                                                     _PyInterpreterConfig_LEGACY_INIT);
#endif
}
