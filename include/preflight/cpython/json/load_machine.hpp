#pragma once

#include <preflight/core/suggestion.hpp>
#include <preflight/cpython/json/save_machine.hpp>

namespace preflight::cpython {

/// What a machine file holds.
struct replay {
    cpython::machine machine{};
    cpython::target target{};
};

inline constexpr std::size_t largest_machine_file = std::size_t{16} << 20U;

namespace detail {

class machine_reader {
public:
    replay loaded;
    failure mistakes;

    machine_reader(std::string_view file_name, const target& otherwise)
        : loaded{{}, otherwise}, file_name_(file_name) {}

    void read(const json& document) {
        if (!expect(document.is_object(), "the whole file", "an object")) return;
        const json& format = member(document, "format");
        if (!format.is_null() && !(format.is_number_integer() && format >= 1 && format <= machine_format)) {
            complain("its format is not one that this version reads, which is up to {}. Use a newer preflight",
                     {to_text(machine_format)});
            return;
        }
        check_keys(
            document,
            "format target cwd process library caller sys_version locale env files executables directories symlinks "
            "registry codesets legacy built_in archives unreadable");
        if (const json& stated = member(document, "target"); !stated.is_null()) read_target(stated);
        machine& described = loaded.machine;
        for (std::size_t i = 0; i < std::size(fact_keys); ++i) {
            if (const json& value = member(document, fact_keys[i]); !value.is_null())
                described.tell(static_cast<question>(i), {}, finding::found, string(value, fact_keys[i]));
        }
        each_pair(document, "env",
                  [&](const text& key, const text& value) { described.env(variable_name(key), value); });
        each_pair(document, "files", [&](const text& path, const text& contents) { described.file(path, contents); });
        each_item(document, "executables", &machine::executable);
        each_item(document, "directories", &machine::directory);
        each_item(document, "built_in", &machine::built_in);
        each_pair(document, "symlinks", [&](const text& path, const text& to) { described.symlink(path, to); });
        each_pair(document, "registry", [&](const text& key, const text& value) { described.registry(key, value); });
        each_pair(document, "codesets", [&](const text& key, const text& value) { described.codeset(key, value); });
        each_pair(document, "legacy", [&](const text& key, const text& value) { described.legacy(key, value); });
        each_pair(document, "archives", [&](const text& path, const text& state) {
            const halves parts = cut(state, ':');
            described.tell(question::archive_member, path, state_of(parts.before, "stored compressed unknown failed"),
                           parts.after);
        });
        each_pair(document, "unreadable", [&](const text& path, const text& state) {
            const finding status = state_of(state, "special denied failed unknown");
            described.tell(status == finding::special ? question::kind : question::contents, path, status);
        });
    }

    void complain(const char* pattern, format_arguments details) {
        if (mistakes.problems.size() < 20) {
            add_problem(mistakes.problems, severity::error, "machine-file", "The machine file {q} cannot be used: {}.",
                        {file_name_, format(pattern, details)});
        }
    }

private:
    static const json& member(const json& object, const char* key) {
        static const json none;
        const auto found = object.find(key);
        return found == object.end() ? none : *found;
    }

    bool expect(bool holds, std::string_view what, std::string_view wanted) {
        if (!holds) complain("{} must be {}", {what, wanted});
        return holds;
    }

    void check_keys(const json& object, std::string_view known) {
        for (const auto& entry : object.items()) {
            if (is_one_of(entry.key(), known)) continue;
            suggestion nearest(entry.key());
            for (pieces word(known, ' '); word.next();) nearest.consider(*word);
            complain("it has the unknown key {q}.{} The keys there are {}",
                     {entry.key(), nearest.sentence(), phrase_of_words(known)});
        }
    }

    text string(const json& value, std::string_view what) {
        if (value.is_null() || !expect(value.is_string(), what, "a string")) return {};
        return from_json_text(value.get_ref<const std::string&>());
    }

    void read_flag(const json& object, const char* key, bool& flag) {
        const json& value = member(object, key);
        if (!value.is_null() && expect(value.is_boolean(), key, "true or false")) flag = value.get<bool>();
    }

    finding state_of(std::string_view word, std::string_view allowed) {
        if (!expect(is_one_of(word, allowed), quoted(word), concat({"one of ", phrase_of_words(allowed)})))
            return finding::missing;
        return static_cast<finding>(find_word(finding_names, word));
    }

    /// Windows ignores the case of a variable's name, and CPython asks in capitals.
    [[nodiscard]] text variable_name(const text& key) const {
        if (!loaded.target.is_windows()) return key;
        text upper;
        for (const char letter : key)
            upper += is_letter(letter) ? static_cast<char>(to_lower(letter) - 'a' + 'A') : letter;
        return upper;
    }

    template <class Function>
    void each_pair(const json& document, const char* key, const Function& use) {
        const json& object = member(document, key);
        if (object.is_null() || !expect(object.is_object(), key, "an object of strings")) return;
        for (const auto& entry : object.items()) {
            const text name = from_json_text(entry.key());
            if (fits(name, key)) use(name, string(entry.value(), format("{q} in {}", {name, key})));
        }
    }

    void each_item(const json& document, const char* key, machine& (machine::*add)(std::string_view) noexcept) {
        const json& array = member(document, key);
        if (array.is_null() || !expect(array.is_array(), key, "a list of strings")) return;
        for (const json& item : array)
            if (const text name = string(item, concat({"each entry of ", key})); fits(name, key))
                (loaded.machine.*add)(name);
    }

    bool fits(std::string_view name, const char* key) {
        return expect(name.size() <= 8192, concat({"a name in ", key}), "at most 8192 bytes long");
    }

    void read_version(const json& stated) {
        version& release = loaded.target.version;
        if (const json& value = member(stated, "version"); !value.is_null()) {
            const text written = string(value, "version, as in \"3.13\",");
            const halves major = cut(written, '.');
            const halves minor = cut(major.after, '.');
            integer numbers[2] = {0, -1};
            const bool is_valid = same(major.before, "3") && parse_integer(minor.before, numbers[0]) &&
                                  (!minor.found || parse_integer(minor.after, numbers[1])) &&
                                  !(numbers[0] < oldest_minor) && !(integer(newest_minor) < numbers[0]);
            const text known = format("one from \"3.{}\" to \"3.{}\"", {to_text(oldest_minor), to_text(newest_minor)});
            if (value.is_string() && expect(is_valid, "version", known))
                release = {3, static_cast<int>(numbers[0].bits()), static_cast<int>(numbers[1].bits())};
        }
        const json& micro = member(stated, "micro");
        if (!micro.is_null() && expect(micro.is_number_unsigned() && micro < 1000, "micro", "a number from 0 to 999"))
            release.micro = micro.get<int>();
    }

    void read_target(const json& stated) {
        if (!expect(stated.is_object(), "target", "an object")) return;
        check_keys(stated, "version micro os free_threaded debug stats jit build");
        target& facts = loaded.target;
        facts = {.version = facts.version};
        read_version(stated);
        if (const text name = string(member(stated, "os"), "os"); !name.empty()) {
            if (expect(is_one_of(name, os_names), "os", concat({"one of ", phrase_of_words(os_names)})))
                facts.os = static_cast<os>(find_word(os_names, name));
        }
        read_flag(stated, "free_threaded", facts.free_threaded);
        read_flag(stated, "debug", facts.debug);
        read_flag(stated, "stats", facts.stats);
        read_flag(stated, "jit", facts.jit);

        const json& made = member(stated, "build");
        if (made.is_null() || !expect(made.is_object(), "build", "an object")) return;
        check_keys(made, "prefix exec_prefix platlibdir pythonpath vpath exe_suffix framework conda known");
        const auto value = [&](const char* key) { return held_text(string(member(made, key), key)); };
        facts.build = {value("prefix"),     value("exec_prefix"), value("platlibdir"),
                       value("pythonpath"), value("vpath"),       value("exe_suffix")};
        read_flag(made, "framework", facts.build.framework);
        read_flag(made, "conda", facts.build.conda);
        read_flag(made, "known", facts.build.is_known);
    }

    std::string_view file_name_;
};

} // namespace detail

/// Reads a machine file's text. `file_name` is for messages, and `otherwise` stands in for a target that is left out.
[[nodiscard]] inline result<replay> machine_from_json(std::string_view document, std::string_view file_name,
                                                      const target& otherwise) {
    detail::machine_reader reader(file_name, otherwise);
    if (document.size() > largest_machine_file) {
        reader.complain("it is larger than 16 MiB. Record it again, which saves only what matters", {});
    } else if (starts_with(document, "\xFF\xFE") || starts_with(document, "\xFE\xFF")) {
        reader.complain("it is UTF-16. Save it as UTF-8", {});
    } else if (const result<detail::json> parsed = detail::parse_json(document)) {
        reader.read(*parsed);
    } else {
        reader.complain("it is not JSON in UTF-8: {}", {parsed.error().problems[0].message});
    }
    if (!reader.mistakes.problems.empty()) return std::move(reader.mistakes);
    return std::move(reader.loaded);
}

} // namespace preflight::cpython
