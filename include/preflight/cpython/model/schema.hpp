#pragma once

#include <preflight/config/check.hpp>
#include <preflight/cpython/model/rules/contradictions.hpp>
#include <preflight/cpython/model/rules/encodings.hpp>
#include <preflight/cpython/model/rules/options.hpp>
#include <preflight/cpython/model/rules/paths.hpp>
#include <preflight/cpython/model/rules/values.hpp>

namespace preflight::cpython {

/// The rules that need a machine. They are named here so that `allow` knows them; `diagnose` and `start` apply them.
inline constexpr auto machine_rules = later_rules(
    "stdlib-missing stdlib-incomplete stdlib-version stdlib-compressed stdlib-shadowed "
    "extensions-missing prefix-unknown pth-overrides path-missing venv-missing venv-version venv-unreadable "
    "bundle-missing source-wins source-ignored ascii-locale unencodable-path venv-misplaced bad-streams restart-unsafe "
    "restart-ignored preinitialized");

inline constexpr auto schema =
    preflight::schema(variants<target>{describe_condition}, fields, ask::value_rules, ask::contradiction_rules,
                      ask::path_rules, ask::encoding_rules, ask::option_rules, machine_rules);

using config = preflight::config<schema>;

using preflight::check;
using preflight::problems;
using preflight::valid;

/// The directory of the running program, and that of the shared object or program which calls `start`.
/// In text, write them as they are spelled here.
inline constexpr path_parts<1> exe_dir{{"<exe_dir>"}};
inline constexpr path_parts<1> library_dir{{"<library_dir>"}};

} // namespace preflight::cpython
