#include "tools/report/page/finding_cards.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "harness/isolation/subprocess.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/finding_words.h"
#include "tools/report/kind_guide.h"
#include "tools/report/page/markup.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostOpenFindings = 5;
// Pictures would be most of a large campaign's page, so the findings get this much for them in their order.
constexpr size_t kPictureBytesOnPage = 2 << 20;

std::string Excerpt(const SourceExcerpt& excerpt, const std::string& location) {
  std::string lines;
  uint64_t number = excerpt.start;
  for (const std::string& line : excerpt.lines) {
    const bool faulty = number == SourcePlace::Of({.location = location}).line;
    lines += Html(faulty ? "<mark>{:5} {}</mark>\n" : "{:5} {}\n", number++, line);
  }
  return lines.empty() ? "" : R"(<pre class="source" tabindex="0">)" + lines + "</pre>";
}

// A race has two lines.
std::string FaultyLines(const TrackedFinding& tracked, const fs::path& root) {
  std::string html = Excerpt(tracked.excerpt, tracked.finding.location);
  const std::string other = OtherAccessOf(tracked.finding);
  if (other.empty()) return html;
  return html + Html("<p>The other access is at <code>{}</code>:</p>", RelativeTo(other, root)) +
         Excerpt(tracked.other_excerpt, other);
}

// An answer that is a contract line comes as the command that adds it, which is run where a replay command is.
std::string QuestionBox(const TrackedFinding& tracked, const fs::path& root) {
  const std::optional<AskedQuestion> question = QuestionOf(tracked.finding);
  if (!question) return "";
  std::string html = Html(R"(<div class="asks"><p class="message">{}</p>)", question->text);
  for (const std::string& quote : question->quotes) html += Html("<blockquote>{}</blockquote>", quote);
  const auto answer = [&](const char* word, const std::string& text) {
    if (!question->has_contract_lines) return Html("<p><b>If {}:</b> {}</p>", word, text);
    return Html("<p><b>If {},</b> add this line to the operator's contract:</p>", word) +
           CopyBox(fmt::format("tilecheck contract {} --add {}", ShellQuote(RelativeTo(tracked.folder, root)),
                               ShellQuote(text)));
  };
  return html + answer("yes", question->if_yes) + answer("no", question->if_no) + "</div>";
}

std::string PortRows(const char* role, const std::vector<Port>& ports) {
  std::string rows;
  for (const Port& port : ports) {
    if (port.tensors.empty()) rows += Html("<tr><td>{}</td><td>{}</td><td>absent</td></tr>", role, port.name);
    for (size_t i = 0; i < port.tensors.size(); ++i) {
      rows += Html("<tr><td>{}</td><td>{}</td><td><code>{}</code></td></tr>", role,
                   port.is_list ? fmt::format("{}[{}]", port.name, i) : port.name, ToString(port.tensors[i]));
    }
  }
  return rows;
}

std::string CaseTable(const Case& call, const std::string& caption) {
  std::string rows = PortRows("input", call.inputs);
  const auto add = [&](const char* role, const std::string& name, const std::string& value) {
    rows += Html("<tr><td>{}</td><td>{}</td><td><code>{}</code></td></tr>", role, name, value);
  };
  for (const Attribute& attr : call.attrs) add("attribute", attr.name, ToString(attr.value));
  for (const auto& [name, size] : call.group_sizes) add("group size", name, std::to_string(size));
  for (const auto& [name, value] : call.environment) add("variable", name, value);
  if (call.route) add("route", "", ToString(*call.route));
  return Html(R"(<table class="case"><caption>{}</caption><tr><th>Role</th><th>Name</th><th>Value</th></tr>)",
              caption) +
         rows + PortRows("output", call.outputs) + "</table>";
}

std::string Cases(const TrackedFinding& tracked) {
  if (tracked.cases.empty())
    return tracked.smallest_case.empty() ? "" : Html("<p>Case: <code>{}</code></p>", tracked.smallest_case);
  std::string html;
  for (const Case& call : tracked.cases) {
    const bool last = &call == &tracked.cases.back();
    html += CaseTable(call, last ? "The case, on " + tracked.profiles.at(0) : "A call before it");
  }
  return html;
}

// The command as it is written works while the finding's file stays where it is in the project. The page's script
// rewrites it from `data-file`, to name the file where the page now lies.
std::string ReplayBox(const TrackedFinding& tracked, const PageFolders& folders) {
  if (tracked.replay.empty()) return "";
  const fs::path file = fs::weakly_canonical(fs::absolute(tracked.finding.file));
  const fs::path op = RelativeTo(tracked.folder, folders.root);
  const std::string where = op == "." || op.is_absolute()
                                ? Html("the operator's folder, <code>{}</code>", fs::path(tracked.folder).filename())
                                : Html("the top folder of your checkout, the one that holds <code>{}</code>", op);
  return "<p>To run it again, paste this in " + where + ":</p>" +
         CopyBox("tilecheck replay " + ShellQuote(op.is_absolute() ? file.string() : RelativeTo(file, folders.root)),
                 Html(R"(data-file="{}")", file.lexically_relative(folders.page)));
}

std::string Guide(FindingKind kind) {
  const KindGuide& guide = GuideTo(kind);
  return R"(<p class="guide"><b>What it means.</b> )" + Prose(guide.meaning) + " <b>The usual fix.</b> " +
         Prose(guide.remedy) + Html(" For an example, run <code>tilecheck explain {}</code>.</p>", ToString(kind));
}

std::string OtherPlaces(const FindingGroup& group, const fs::path& root) {
  std::string items;
  for (const std::string& step : CallersOf(group.first.finding))
    items += Html("<li>Reached from <code>{}</code></li>", RelativeTo(step, root));
  for (const TrackedFinding& other : group.others) {
    items += Html(R"(<li id="{}">Same cause: {} at <code>{}</code>: {} )", other.identity.Id(), other.identity.kind,
                  RelativeTo(other.finding.location, root), other.finding.message) +
             (other.excused ? Tag(StandingWord(other)) : "") + "</li>";
  }
  return items.empty() ? "" : "<ul>" + items + "</ul>";
}

// The filters look for a value among those that a card lists, one to a line.
std::string FilterData(const FindingGroup& group) {
  std::set<std::string> chips(group.first.profiles.begin(), group.first.profiles.end());
  std::set<std::string> kinds = {group.first.identity.kind};
  for (const TrackedFinding& other : group.others) {
    chips.insert(other.profiles.begin(), other.profiles.end());
    kinds.insert(other.identity.kind);
  }
  const bool is_fixed = group.first.standing == Standing::kFixed;
  return Html(
      R"(data-verdict="{}" data-operator="{}" data-chip="{}" data-kind="{}" data-likelihood="{}" data-standing="{}")",
      is_fixed ? "" : ToString(group.first.finding.judgement.verdict), group.first.identity.op,
      fmt::format("{}", fmt::join(chips, "\n")), fmt::format("{}", fmt::join(kinds, "\n")),
      ToString(group.first.finding.reach.likelihood), StandingWord(group.first));
}

// Takes the picture's size from `room`.
std::string Picture(const std::string& svg, size_t& room) {
  if (svg.empty()) return "";
  if (svg.size() > room) {
    return "<p>This page has no room for the picture of the plan. To draw it, give the finding's file to "
           "<code>tilecheck run OPERATOR --cases FILE --picture plan.svg</code>.</p>";
  }
  room -= svg.size();
  return Html(R"(<div class="picture" tabindex="0">)"
              R"(<img alt="What each core reads and writes under this plan" src="data:image/svg+xml,{}"></div>)",
              PercentEncoded(svg));
}

// A warning never counts, so that needs no tag of its own.
std::string FindingTags(const TrackedFinding& tracked) {
  const Verdict verdict = tracked.finding.judgement.verdict;
  if (tracked.standing == Standing::kFixed) return Tag(StandingWord(tracked));
  return Tag(NounFor(verdict)) + (verdict == Verdict::kWarning ? "" : " " + Tag(StandingWord(tracked))) +
         (tracked.untried ? " " + Tag("not tried in this run", "not tried") : "");
}

std::string FindingCard(const FindingGroup& group, const PageFolders& folders, bool open, size_t& room_for_pictures) {
  const TrackedFinding& tracked = group.first;
  const Finding& finding = tracked.finding;
  const std::string id = tracked.identity.Id();
  const std::string call = DescribeCall(finding);
  std::string html = Html(R"(<details class="finding" id="{}"{} )", id, open ? " open" : "") + FilterData(group) +
                     "><summary>" + FindingTags(tracked) +
                     Html(" <b>{}</b> in {} <small>{}{}</small></summary>", tracked.identity.kind, tracked.identity.op,
                          RelativeTo(finding.location, folders.root),
                          group.others.empty() ? "" : " and " + Counted(group.others.size(), "other place"));
  html +=
      Html(R"(<p class="message">{}</p><p><small>On {}{}. <a href="#{}">Link to this finding</a></small></p>)",
           finding.message, fmt::format("{}", fmt::join(tracked.profiles, ", ")), call.empty() ? "" : "; " + call, id);
  html += FaultyLines(tracked, folders.root) + QuestionBox(tracked, folders.root) + OtherPlaces(group, folders.root) +
          Cases(tracked) + Picture(tracked.picture, room_for_pictures);
  return html + Guide(finding.kind) + ReplayBox(tracked, folders) + "</details>\n";
}

const char* MeaningOf(Verdict verdict) {
  switch (verdict) {
    case Verdict::kBug: return "harmful, on calls that can occur";
    case Verdict::kQuestion: return "harmful, if such calls can occur";
    case Verdict::kMissingCheck: return "harmful, on calls that are ruled out";
    case Verdict::kWarning: return "harmless on every device";
  }
  return "";
}

std::string VerdictSection(const std::string& heading, const char* meaning, const std::string& cards) {
  if (cards.empty()) return "";
  return Html(R"(<section class="verdict"><h3>{} <small>({})</small></h3>)", heading, meaning) + cards + "</section>";
}

}  // namespace

std::string FindingsSection(const std::vector<FindingGroup>& groups, const PageFolders& folders) {
  std::map<Verdict, std::string> cards;
  std::string fixed_cards;
  size_t opened = 0;
  size_t room_for_pictures = kPictureBytesOnPage;
  for (const FindingGroup& group : groups) {
    const bool open = group.first.Fails() && opened++ < kMostOpenFindings;
    const bool is_fixed = group.first.standing == Standing::kFixed;
    (is_fixed ? fixed_cards : cards[group.first.finding.judgement.verdict]) +=
        FindingCard(group, folders, open, room_for_pictures);
  }
  std::string html = R"(<h2 id="findings">Findings</h2>)";
  if (groups.empty()) return html + "<p>There are none.</p>";
  for (const Verdict verdict : kVerdictsInOrder)
    html += VerdictSection(HeadingFor(verdict), MeaningOf(verdict), cards[verdict]);
  return html + VerdictSection("Fixed", "their cases no longer show them", fixed_cards);
}

}  // namespace tilecheck
