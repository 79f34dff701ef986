#include "sim/platform/curves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

/// Finds a host in what files and monitors make of its name: `sar-node1.txt`, `node1:9100`, or `node1` for `node1.lab`.
class NameIndex {
public:
    explicit NameIndex(const std::vector<std::string>& names) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto [entry, is_new] =
                places_.try_emplace(std::string_view(names[i]).substr(0, names[i].find('.')), i);
            if (!is_new) entry->second = std::nullopt;
        }
        for (std::size_t i = 0; i < names.size(); ++i) places_[names[i]] = i;
    }

    /// The longest that stands between marks.
    [[nodiscard]] std::optional<std::size_t> find_in(std::string_view text) const {
        constexpr std::size_t longest_searched = 256;
        if (const auto whole = places_.find(text); whole != places_.end()) return whole->second;
        const auto is_mark = [&](std::size_t at) { return !is_letter(text[at]) && !is_digit(text[at]); };
        for (std::size_t length = std::min(text.size(), longest_searched); length > 0; --length) {
            for (std::size_t begin = 0; begin + length <= std::min(text.size(), longest_searched); ++begin) {
                if ((begin > 0 && !is_mark(begin - 1)) || (begin + length < text.size() && !is_mark(begin + length)))
                    continue;
                if (const auto found = places_.find(text.substr(begin, length)); found != places_.end())
                    return found->second;
            }
        }
        return std::nullopt;
    }

private:
    std::map<std::string_view, std::optional<std::size_t>> places_;
};

class CurveAssigner {
public:
    CurveAssigner(const Curves& curves, const Recipients& recipients, Problems& warnings)
        : curves_(curves),
          recipients_(recipients),
          warnings_(warnings),
          dealt_(recipients.names.size()),
          namesakes_(dealt_.size()) {
        const NameIndex index(recipients.names);
        std::vector<bool> is_exact(namesakes_.size());
        for (const Curves::Named& curve : curves.each) {
            const std::optional<std::size_t> place = index.find_in(curve.name);
            const bool exact = place && recipients.names[*place] == curve.name;
            if (!place || is_exact[*place]) {
                strangers_.push_back(curve.name);
                continue;
            }
            is_any_named_ = true;
            if (namesakes_[*place] != nullptr) twice_ = recipients.names[*place];
            namesakes_[*place] = &curve.source;
            is_exact[*place] = exact;
        }
    }

    std::vector<const CurveSource*> deal() {
        const bool by_name = curves_.assign ? curves_.assign == Curves::Assign::by_name
                                            : curves_.origin != Curves::Of::files && is_any_named_;
        if (by_name) {
            deal_by_name();
        } else {
            deal_in_order();
        }
        return std::move(dealt_);
    }

private:
    [[nodiscard]] std::string describe_strangers() const {
        const std::string near = nearest(strangers_.front(), recipients_.names);
        return fmt::format(
            "the platform has no {} {}{}{}", recipients_.noun, in_quotes(strangers_.front()),
            near.empty() ? "" : fmt::format(" (did you mean {}?)", in_quotes(near)),
            strangers_.size() > 1 ? fmt::format(", nor {} more that are named here", strangers_.size() - 1) : "");
    }

    void deal_by_name() {
        if (!is_any_named_)
            throw InputError(curves_.place, describe_strangers() + R"(; mend the names, or set "assign" to in-order)");
        if (!twice_.empty())
            throw InputError(curves_.place,
                             fmt::format("there are several traces for {}; join them, or keep one", in_quotes(twice_)));
        if (!strangers_.empty()) warnings_.add(curves_.place, describe_strangers() + "; those rows are not used");
        std::vector<std::string> without;
        for (const std::size_t i : recipients_.chosen) {
            dealt_[i] = namesakes_[i];
            if (dealt_[i] == nullptr) without.push_back(in_quotes(recipients_.names[i]));
        }
        if (!recipients_.are_named) dealt_ = namesakes_;
        if (recipients_.are_named && without.size() == recipients_.chosen.size() &&
            curves_.origin == Curves::Of::failures)
            warnings_.add(curves_.place,
                          fmt::format("it names none of the chosen {}s, so none fails", recipients_.noun));
        if (!without.empty() && curves_.origin != Curves::Of::failures)
            warnings_.add(curves_.place,
                          fmt::format("there is no trace for {}, which it leaves idle", join_first(without, 3)));
    }

    void deal_in_order() {
        const std::vector<std::size_t>& chosen = recipients_.chosen;
        for (std::size_t i = 0; i < chosen.size(); ++i)
            dealt_[chosen[i]] = &curves_.each[i % curves_.each.size()].source;
        if (curves_.assign || chosen.empty()) return;
        if (curves_.origin != Curves::Of::files) {
            if (curves_.origin == Curves::Of::failures && curves_.each.size() < chosen.size())
                throw InputError(curves_.place,
                                 describe_strangers() + R"(; mend the names, or set "assign" to in-order)");
            warnings_.add(curves_.place,
                          describe_strangers() +
                              fmt::format(R"(, so its machines are dealt to the {}s in order; set "assign" to be sure)",
                                          recipients_.noun));
        }
        const auto misdealt = std::ranges::find_if(
            chosen, [this](std::size_t i) { return namesakes_[i] != nullptr && namesakes_[i] != dealt_[i]; });
        if (misdealt != chosen.end()) {
            warnings_.add(
                curves_.place,
                fmt::format(
                    R"(the files are dealt in order, so {} does not get the one of its name; set "assign" to by-name, or to in-order)",
                    in_quotes(recipients_.names[*misdealt])));
        }
    }

    const Curves& curves_;
    const Recipients& recipients_;
    Problems& warnings_;
    std::vector<const CurveSource*> dealt_;
    std::vector<const CurveSource*> namesakes_;
    std::vector<std::string> strangers_;
    std::string twice_;
    bool is_any_named_ = false;
};

}  // namespace

std::vector<const CurveSource*> share_out(const Curves& curves, const Recipients& recipients, Problems& warnings) {
    return CurveAssigner(curves, recipients, warnings).deal();
}

}  // namespace loadstone
