#pragma once

#include <preflight/cpython/model/machine.hpp>

namespace preflight::cpython {

/// Passes questions on to another machine and writes the answers into a described one: the facts that the passes
/// looked at, and nothing else.
class recorder final : public machine_view {
public:
    constexpr recorder(const machine_view& source, machine& record) noexcept : source_(&source), record_(&record) {}

    [[nodiscard]] constexpr rows<text> command_line() const noexcept override { return source_->command_line(); }

    [[nodiscard]] constexpr lookup variable(std::string_view key) const noexcept override {
        const lookup found = source_->variable(key);
        if (found.found && !record_->variable(key).found) record_->env(key, found.value);
        return found;
    }

    [[nodiscard]] constexpr answer ask(question what, std::string_view subject) const noexcept override {
        if (is_about_path(what) && !syntax.is_absolute(subject) && !path_syntax{true}.is_absolute(subject))
            static_cast<void>(ask(question::cwd, {}));
        answer reply = source_->ask(what, subject);
        if (what == question::archive_member) note_archive(subject);
        if (reply.status == finding::missing && what != question::codeset) return reply;

        if (what == question::extension || what == question::pth_file) {
            record_->tell(question::kind, reply.value, finding::found);
        } else if (what == question::odd_name) {
            if (ask(question::kind, reply.value).status == finding::missing)
                record_->tell(question::kind, reply.value, finding::found); // a link that leads nowhere
        } else if (what == question::real_path) {
            if (!same_ignoring_case(reply.value, subject)) record_->symlink(subject, reply.value);
            static_cast<void>(ask(question::kind, reply.value));
        } else if (what == question::contents && ends_with(subject, ".pyc")) {
            record_->tell(what, subject, reply.status, first_part(reply.value, 2)); // only its magic number matters
        } else if (what != question::registry_keys && (what != question::legacy || !same(reply.value, "0"))) {
            record_->tell(what, subject, reply.status, reply.value);
        }
        return reply;
    }

private:
    static constexpr path_syntax syntax{};

    /// Marks the archive as looked into, so that a member which is not recorded counts as missing.
    constexpr void note_archive(std::string_view member) const noexcept {
        for (std::size_t end = member.size(); end-- > 1;) {
            const std::string_view archive = first_part(member, end);
            if (!path_syntax{true}.separates(member[end]) || !source_->ask(question::kind, archive).is_file()) continue;
            static_cast<void>(ask(question::kind, archive));
            record_->tell(question::archive_member, archive, finding::found);
            return;
        }
    }

    const machine_view* source_;
    machine* record_;
};

} // namespace preflight::cpython
