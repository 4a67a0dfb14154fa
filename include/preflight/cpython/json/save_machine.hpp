#pragma once

#include <preflight/cpython/json/bytes.hpp>
#include <preflight/cpython/model/machine.hpp>
#include <preflight/cpython/model/target.hpp>

namespace preflight::cpython {

/// The version of machine files that this library writes, and the newest that it reads.
inline constexpr int machine_format = 1;

namespace detail {

/// The keys of the first six questions, and the names of findings, each in the order of its enum.
inline constexpr const char* fact_keys[] = {"cwd", "process", "library", "caller", "sys_version", "locale"};
inline constexpr std::string_view finding_names =
    "missing stored executable directory special denied failed compressed unknown";

inline std::string word_at(std::string_view words, std::size_t index) {
    pieces word(words, ' ');
    for (std::size_t i = 0; i <= index; ++i) word.next();
    return std::string(*word);
}

inline json target_json(const target& facts) {
    text release = concat({to_text(facts.version.major), ".", to_text(facts.version.minor)});
    json saved = {{"version", release.view()},
                  {"os", word_at(os_names, static_cast<std::size_t>(facts.os))},
                  {"free_threaded", facts.free_threaded},
                  {"debug", facts.debug},
                  {"stats", facts.stats},
                  {"jit", facts.jit}};
    if (facts.version.micro >= 0) saved["micro"] = facts.version.micro;
    const build& made = facts.build;
    saved["build"] = {{"prefix", to_json_text(made.prefix)},
                      {"exec_prefix", to_json_text(made.exec_prefix)},
                      {"platlibdir", to_json_text(made.platlibdir)},
                      {"pythonpath", to_json_text(made.pythonpath)},
                      {"vpath", to_json_text(made.vpath)},
                      {"exe_suffix", to_json_text(made.exe_suffix)},
                      {"framework", made.framework},
                      {"conda", made.conda},
                      {"known", made.is_known}};
    return saved;
}

inline void save_fact(json& saved, const machine::fact& known) {
    const std::string subject = to_json_text(known.subject);
    const std::string value = to_json_text(known.reply.value);
    const finding status = known.reply.status;
    const std::string status_name = word_at(finding_names, static_cast<std::size_t>(status));
    switch (known.what) {
    case question::codeset:
        saved["codesets"][subject] = value;
        break;
    case question::legacy:
        saved["legacy"][subject] = value;
        break;
    case question::built_in:
        saved["built_in"].push_back(subject);
        break;
    case question::link:
        saved["symlinks"][subject] = value;
        break;
    case question::registry:
        saved["registry"][subject] = value;
        break;
    case question::archive_member:
        saved["archives"][subject] = value.empty() ? status_name : status_name + ':' + value;
        break;
    case question::kind:
    case question::contents:
        if (status == finding::directory)
            saved["directories"].push_back(subject);
        else if (status == finding::executable)
            saved["executables"].push_back(subject);
        else if (status != finding::found)
            saved["unreadable"][subject] = status_name;
        else if (known.what == question::contents || !saved["files"].contains(subject))
            saved["files"][subject] = value;
        break;
    default:
        if (known.what <= question::locale) saved[fact_keys[static_cast<std::size_t>(known.what)]] = value;
    }
}

} // namespace detail

/// A machine file. Give it the machine that a `recorder` has written to.
[[nodiscard]] inline std::string to_json(const machine& described, const target& facts) {
    using detail::json;
    json saved = {{"format", machine_format},  {"target", detail::target_json(facts)}, {"env", json::object()},
                  {"files", json::object()},   {"executables", json::array()},         {"directories", json::array()},
                  {"symlinks", json::object()}};
    for (const machine::named_value& each : described.variables())
        saved["env"][detail::to_json_text(each.name)] = detail::to_json_text(each.value);
    for (const machine::fact& known : described.facts())
        if (!known.is_implied) detail::save_fact(saved, known);
    return detail::dump(saved);
}

} // namespace preflight::cpython
