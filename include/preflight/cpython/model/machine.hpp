#pragma once

#include <preflight/cpython/model/machine_view.hpp>
#include <preflight/cpython/model/path_syntax.hpp>

namespace preflight::cpython {

/// A machine described in code or replayed from a file. Nothing exists on it but what is named, and the directories
/// above that. Paths with a drive or a share are Windows paths, and ignore case.
template <class = void>
class described_machine final : public machine_view {
public:
    struct fact {
        question what = question::kind;
        text subject{};
        answer reply{};
        text key{};
        bool is_implied = false; ///< a directory that is there only because something is in it
    };
    struct named_value {
        text name{};
        text value{};
    };

    constexpr described_machine() noexcept = default;
    constexpr described_machine(const described_machine&) noexcept = default;
    constexpr described_machine(described_machine&&) noexcept = default;
    constexpr described_machine& operator=(const described_machine&) noexcept = default;
    constexpr described_machine& operator=(described_machine&&) noexcept = default;
    constexpr ~described_machine() {} // NOLINT(modernize-use-equals-default): GCC 12 cannot evaluate the defaulted one

    constexpr described_machine& arguments(std::initializer_list<std::string_view> words) noexcept {
        words_.clear();
        for (const std::string_view word : words) words_.push_back(word);
        return *this;
    }
    constexpr described_machine& env(std::string_view key, std::string_view value) noexcept {
        variables_.push_back({key, value});
        return *this;
    }
    /// Name the working directory before any relative path. The default is the root.
    constexpr described_machine& cwd(std::string_view path) noexcept {
        return tell(question::cwd, {}, finding::found, path);
    }
    constexpr described_machine& process(std::string_view path) noexcept {
        return tell(question::process, {}, finding::found, path);
    }
    constexpr described_machine& library(std::string_view path) noexcept {
        return tell(question::library, {}, finding::found, path);
    }
    constexpr described_machine& caller(std::string_view path) noexcept {
        return tell(question::caller, {}, finding::found, path);
    }

    constexpr described_machine& file(std::string_view path, std::string_view contents = {}) noexcept {
        return tell(question::kind, path, finding::found).tell(question::contents, path, finding::found, contents);
    }
    constexpr described_machine& executable(std::string_view path) noexcept {
        return tell(question::kind, path, finding::executable);
    }
    constexpr described_machine& directory(std::string_view path) noexcept {
        return tell(question::kind, path, finding::directory);
    }
    constexpr described_machine& symlink(std::string_view path, std::string_view destination) noexcept {
        return tell(question::link, path, finding::found, destination);
    }
    /// An archive whose members are not described is taken to hold whatever is looked for in it.
    constexpr described_machine& archive_member(std::string_view archive, std::string_view member,
                                                bool is_compressed) noexcept {
        return tell(question::kind, archive, finding::found)
            .tell(question::archive_member, archive, finding::found)
            .tell(question::archive_member, concat({archive, "/", member}),
                  is_compressed ? finding::compressed : finding::found);
    }
    constexpr described_machine& built_in(std::string_view module) noexcept {
        return tell(question::built_in, module, finding::found);
    }

    /// The locale that the host has set. The default is "C".
    constexpr described_machine& locale(std::string_view name) noexcept {
        return tell(question::locale, {}, finding::found, name);
    }
    /// A locale's encoding; empty if it is not installed. Without this, "de_DE.UTF-8" is taken at its word.
    constexpr described_machine& codeset(std::string_view name, std::string_view encoding) noexcept {
        return tell(question::codeset, name, encoding.empty() ? finding::missing : finding::found, encoding);
    }
    /// A legacy global such as "Py_OptimizeFlag".
    constexpr described_machine& legacy(std::string_view global, int value) noexcept {
        return legacy(global, to_text(value));
    }
    /// A call to "Py_SetProgramName", "Py_SetPythonHome" or "Py_SetPath".
    constexpr described_machine& legacy(std::string_view function, std::string_view value) noexcept {
        return tell(question::legacy, function, finding::found, value);
    }
    /// A key such as "HKLM\Software\Python\PythonCore\3.13\PythonPath", and its default value.
    constexpr described_machine& registry(std::string_view key, std::string_view value) noexcept {
        return tell(question::registry, key, finding::found, value);
    }

    /// States the answer to any question.
    constexpr described_machine& tell(question what, std::string_view subject, finding status,
                                      std::string_view value = {}) noexcept {
        const text key = key_for(what, subject);
        fact& told = facts_[claim(what, key)];
        told.subject = subject;
        told.reply.status = status;
        told.reply.value = value;
        told.is_implied = false;
        has_links_ = has_links_ || what == question::link;
        if (what == question::kind || what == question::link) imply_parents(key);
        return *this;
    }

    [[nodiscard]] constexpr const list<fact>& facts() const noexcept { return facts_; }
    [[nodiscard]] constexpr const list<named_value>& variables() const noexcept { return variables_; }

    [[nodiscard]] constexpr rows<text> command_line() const noexcept override { return words_.view(); }

    [[nodiscard]] constexpr lookup variable(std::string_view key) const noexcept override {
        for (std::size_t i = variables_.size(); i-- > 0;)
            if (same(variables_[i].name, key)) return {variables_[i].value, true};
        return {};
    }

    [[nodiscard]] constexpr answer ask(question what, std::string_view subject) const noexcept override {
        const text key = key_for(what, subject);
        if (const std::size_t index = find(what, key); index != not_found) return facts_[index].reply;
        switch (what) {
        case question::cwd:
            return {finding::found, "/"};
        case question::locale:
            return {finding::found, "C"};
        case question::caller:
            return ask(question::process, {});
        case question::codeset:
            return usual_codeset(subject);
        case question::kind:
        case question::contents:
        case question::link:
        case question::real_path:
            return ask_through_links(what, subject, key);
        case question::extension:
            return find_extension(key);
        case question::pth_file:
            return find_pth_file(key);
        case question::odd_name:
            return find_odd_name(key);
        case question::archive_member:
            return find_member(key);
        case question::registry_keys:
            return registry_children(key);
        default:
            return {};
        }
    }

private:
    static constexpr path_syntax syntax_of(std::string_view path) noexcept {
        return {(path.size() > 1 && path[1] == ':' && is_letter(path[0])) || starts_with(path, "\\\\")};
    }

    [[nodiscard]] constexpr text absolute(std::string_view path) const noexcept {
        if (syntax_of(path).is_absolute(path)) return syntax_of(path).normal(path);
        const answer directory = ask(question::cwd, {});
        return syntax_of(directory.value).join(directory.value, path);
    }

    [[nodiscard]] constexpr text key_for(question what, std::string_view subject) const noexcept {
        text key = subject;
        if (is_about_path(what) && !subject.empty()) key = absolute(subject);
        if (what < question::registry && !(is_about_path(what) && syntax_of(key).windows)) return key;
        text lowered;
        for (const char letter : key) lowered += to_lower(letter);
        return lowered;
    }

    [[nodiscard]] constexpr std::size_t probe(question what, std::string_view key) const noexcept {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = (hash(key) + static_cast<std::size_t>(what)) & mask;
        while (slots_[slot] != 0 && (facts_[slots_[slot] - 1].what != what || !same(facts_[slots_[slot] - 1].key, key)))
            slot = (slot + 1) & mask;
        return slot;
    }
    [[nodiscard]] constexpr std::size_t find(question what, std::string_view key) const noexcept {
        return slots_.empty() ? not_found : slots_[probe(what, key)] - 1;
    }

    /// The position of a fact, which is added if it is new.
    constexpr std::size_t claim(question what, std::string_view key) noexcept {
        if (slots_.size() <= facts_.size() * 2) {
            const std::size_t size = slots_.empty() ? 64 : slots_.size() * 4;
            slots_.clear();
            slots_.resize(size);
            facts_.reserve(size / 4);
            for (std::size_t i = 0; i < facts_.size(); ++i) slots_[probe(facts_[i].what, facts_[i].key)] = i + 1;
        }
        std::size_t& slot = slots_[probe(what, key)];
        if (slot == 0) {
            fact& added = facts_.emplace_back();
            added.what = what;
            added.key = key;
            slot = facts_.size();
        }
        return slot - 1;
    }

    constexpr void imply_parents(std::string_view key) noexcept {
        const path_syntax syntax = syntax_of(key);
        for (key = syntax.parent(key); !key.empty(); key = syntax.parent(key)) {
            fact& parent = facts_[claim(question::kind, key)];
            if (parent.reply.status != finding::missing) return;
            parent.reply.status = finding::directory;
            parent.is_implied = true;
        }
    }

    /// Replaces the first link in a path by its target. False if there is none.
    constexpr bool follow_one_link(text& path, bool follows_last) const noexcept {
        const path_syntax syntax = syntax_of(path);
        for (std::size_t end = 1; has_links_ && end < path.size() + (follows_last ? 1 : 0); ++end) {
            if (end < path.size() && path[end] != syntax.separator()) continue;
            const std::string_view head = first_part(path, end);
            const std::size_t index = find(question::link, key_for(question::link, head));
            if (index == not_found) continue;
            const text folder = concat({syntax.parent(head), syntax.windows ? "\\" : "/"});
            path = syntax.join(syntax.join(folder, facts_[index].reply.value), rest_from(path, end + 1));
            return true;
        }
        return false;
    }

    [[nodiscard]] constexpr answer ask_through_links(question what, std::string_view subject,
                                                     const text& key) const noexcept {
        if (subject.empty() || (!has_links_ && (what == question::kind || what == question::link) && key.size() > 1))
            return {};
        text path = absolute(subject);
        for (int followed = 0; follow_one_link(path, what != question::link); ++followed)
            if (followed == 40) return {what == question::contents ? finding::failed : finding::missing};
        const text final_key = key_for(what, path);
        if (const std::size_t index = find(what, final_key); index != not_found) return facts_[index].reply;
        const std::size_t index = find(question::kind, final_key);
        finding kind = same(path, "/") ? finding::directory : finding::missing;
        if (index != not_found) kind = facts_[index].reply.status;
        if (what == question::kind) return {kind};
        if (what == question::real_path && kind != finding::missing) return {finding::found, path};
        if (what != question::contents) return {};
        if (kind != finding::missing) return {kind == finding::executable ? finding::found : kind};
        const std::size_t parent = find(question::kind, syntax_of(final_key).parent(final_key));
        return {parent != not_found && facts_[parent].reply.is_file() ? finding::failed : finding::missing};
    }

    static constexpr answer usual_codeset(std::string_view name) noexcept {
        if (name.empty()) return {finding::found, "cp1252"};
        if (is_one_of(name, "C POSIX")) return {finding::found, "ascii"};
        const halves parts = cut(cut(name, '@').before, '.');
        if (!parts.found) return {};
        return {finding::found, parts.after};
    }

    [[nodiscard]] constexpr answer find_extension(std::string_view key) const noexcept {
        const text stem = concat({key, "."});
        for (const fact& each : facts_) {
            const bool is_extension = ends_with(each.key, ".so") || ends_with(each.key, ".pyd");
            if (each.what == question::kind && is_extension && starts_with(each.key, stem))
                return {finding::found, each.subject};
        }
        return {};
    }

    [[nodiscard]] constexpr answer find_pth_file(std::string_view key) const noexcept {
        const path_syntax syntax = syntax_of(key);
        for (const fact& each : facts_) {
            if (each.what == question::kind && ends_with(each.key, ".pth") && same(syntax.parent(each.key), key) &&
                syntax.leaf(each.key)[0] != '.')
                return {finding::found, each.subject};
        }
        return {};
    }

    [[nodiscard]] constexpr answer find_odd_name(std::string_view key) const noexcept {
        const path_syntax syntax = syntax_of(key);
        answer oddest;
        for (const fact& each : facts_) {
            if (each.what == question::kind && same(syntax.parent(each.key), key) &&
                oddness(syntax.leaf(each.key)) > oddness(syntax.leaf(oddest.value)))
                oddest = {finding::found, each.key};
        }
        return oddest;
    }

    [[nodiscard]] constexpr answer find_member(std::string_view key) const noexcept {
        const path_syntax syntax = syntax_of(key);
        for (key = syntax.parent(key); !key.empty(); key = syntax.parent(key)) {
            if (find(question::archive_member, key) != not_found) return {};
            if (ask(question::kind, key).is_file()) return {finding::unknown};
        }
        return {};
    }

    [[nodiscard]] constexpr answer registry_children(std::string_view key) const noexcept {
        constexpr path_syntax syntax{true};
        answer children{finding::found};
        for (const fact& each : facts_) {
            if (each.what == question::registry && same(syntax.parent(each.key), key))
                add_to_phrase(children.value, syntax.leaf(each.subject), "\n");
        }
        return children;
    }

    list<fact> facts_;
    list<std::size_t> slots_; // a hash table of positions in facts_, each plus one
    list<named_value> variables_;
    list<text> words_;
    bool has_links_ = false;
};

// A template, because GCC compiles every visible override of `ask` into a host in the hope of inlining one.
using machine = described_machine<>;

} // namespace preflight::cpython
