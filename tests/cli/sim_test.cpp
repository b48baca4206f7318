// What sim reports, traces and animates.
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/program.hpp"

namespace byway::test {
namespace {

Words split(const std::string& text, char separator) {
    Words parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

/// What lies between the first `start` and the next `end`. Throws if there is no `start`.
std::string part_of(const std::string& text, const std::string& start, const std::string& end) {
    const std::string rest = text.substr(text.find(start)).substr(start.size());
    return rest.substr(0, rest.find(end));
}

/// Plays the first SMIL element of some XML, by the rules of the standard.
class Player {
  public:
    explicit Player(const std::string& xml)
        : duration_(std::stod(part_of(xml, "dur=\"", "s\""))), values_(split(part_of(xml, "values=\"", "\""), ';')) {
        for (const std::string& time : split(part_of(xml, "keyTimes=\"", "\""), ';')) {
            times_.push_back(std::stod(time) * duration_);
        }
        if (times_.size() != values_.size() || times_.at(0) != 0 || !std::ranges::is_sorted(times_)) {
            throw std::runtime_error("a browser would not play " + xml);
        }
    }

    std::size_t key_count() const { return times_.size(); }
    std::string value_at(double seconds) const { return values_[key_before(seconds)]; }

    double number_at(double seconds, std::size_t axis) const {
        const std::size_t key = key_before(seconds);
        const auto number = [&](std::size_t index) { return std::stod(split(values_.at(index), ' ').at(axis)); };
        return std::lerp(number(key), number(key + 1), (seconds - times_[key]) / (times_.at(key + 1) - times_[key]));
    }

  private:
    std::size_t key_before(double seconds) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(times_, seconds) - times_.begin() - 1);
    }

    double duration_;
    Words values_;
    std::vector<double> times_;
};

class Sim : public Program {
  protected:
    /// Writes room.json: a floor 20 by 10 with a wall, and an island. `fields` are further members.
    void write_room(const std::string& fields) const {
        write("room.json", R"({"byway": 1, "space": "2d", "bake": {"radius": 0.5}, "geometry": [
            {"box": [[0, 0], [20, 10]]}, {"box": [[9, 0], [10, 6]], "role": "wall"}, {"box": [[24, 0], [28, 10]]}], )" +
                               fields + "}");
    }

    nlohmann::json summary(const std::string& arguments) const {
        return nlohmann::json::parse(output_of("sim " + arguments + " --json"));
    }

    /// With the header.
    std::vector<Words> rows(const std::string& name) const {
        std::vector<Words> table;
        for (const std::string& line : split(read(name), '\n')) {
            table.push_back(split(line, ','));
        }
        return table;
    }
};

TEST_F(Sim, TheSummaryCountsHowEachAgentEnded) {
    write_room(R"("rate": 30, "seconds": 6, "agents": [
        {"position": [2, 2], "goal": [6, 2]}, {"position": [2, 4], "goal": [6, 4], "remove_on_arrival": true},
        {"position": [2, 8]}, {"name": "swimmer", "position": [16, 2], "goal": [26, 2]},
        {"position": [12, 8], "goal": [18, 8], "speed": 0.1}])");
    const nlohmann::json found = summary("room.json");
    const auto wanted = nlohmann::json::parse(
        R"({"steps": 180, "agents": 5, "arrived": 2, "removed": 1, "idle": 1, "unreachable": 1, "moving": 1})");
    for (const auto& [key, value] : wanted.items()) {
        EXPECT_EQ(found.at(key), value) << key;
    }
    EXPECT_GT(found.at("seconds"), 0);
    const Outcome outcome = run("sim room.json");
    EXPECT_TRUE(says(outcome.out, "5 agents for 6 s; at the end 2 arrived, 1 moving, 1 unreachable, 1 idle"));
    EXPECT_TRUE(says(outcome.err, "room.json: agents[3] ('swimmer'): ends unreachable at 19."));
    EXPECT_EQ(split(outcome.err, '\n').size(), 1U);
}

TEST_F(Sim, TheTraceHasEachLivingAgentAtEveryNthStep) {
    write_room(R"("seconds": 3, "agents": [{"position": [2, 2], "goal": [6, 2], "remove_on_arrival": true},
                                           {"position": [2.1234567890123457, 8]}])");
    output_of("sim room.json --trace all.csv");
    output_of("sim room.json --trace some.csv --every 7");
    const std::vector<Words> all = rows("all.csv");
    EXPECT_EQ(all.at(0), (Words{"t", "agent", "x", "y", "travel"}));
    EXPECT_EQ(all.at(1), (Words{"0.000000", "0", "2", "2", "moving"}));
    EXPECT_EQ(std::stod(all.at(2).at(2)), 2.1234567890123457);
    EXPECT_EQ(all.back().at(0), "3.000000");
    std::vector<Words> some = {all[0]};
    double last_x = 0;
    for (const Words& row : std::span(all).subspan(1)) {
        last_x = row[1] == "0" ? std::stod(row[2]) : last_x;
        if (std::lround(std::stod(row[0]) * 60) % 7 == 0) {
            some.push_back(row);
        }
    }
    EXPECT_EQ(rows("some.csv"), some);
    // Its `within` is 0.625, and a step is under 0.08 long.
    EXPECT_NEAR(last_x, 6 - 0.625 - 0.04, 0.041);
}

TEST_F(Sim, ThreadsChangeNothing) {
    const std::string hash = summary("crossing.json --seconds 5 --threads 1 --trace one.csv").at("hash");
    EXPECT_EQ(summary("crossing.json --seconds 5 --threads 3 --trace three.csv").at("hash"), hash);
    EXPECT_TRUE(read("one.csv") == read("three.csv"));
    EXPECT_EQ(rows("one.csv").size(), 1U + 37 * 301);
    EXPECT_NE(summary("crossing.json --seconds 4").at("hash"), hash);
}

TEST_F(Sim, TheExamplesRunWithoutTrouble) {
    EXPECT_EQ(summary("door.json").at("arrived"), 16);
    EXPECT_EQ(summary("crossing.json").at("arrived"), 37);
    EXPECT_EQ(run("sim demo.json --trace demo.csv").err, "");
    EXPECT_TRUE(read("demo.csv").starts_with("t,agent,x,y,z,travel\n0.000000,0,1,0,4,moving\n"));
}

TEST_F(Sim, WarnsOfAgentsWithNoGroundAndCountsTheRest) {
    std::string agents = R"({"position": [5, 0, 5], "wander": {"radius": 1, "center": [90, 0, 0]}})";
    write("lost.json",
          R"({"byway": 1, "space": "3d", "geometry": [{"model": "square.obj"}], "agents": [)" + agents + "]}");
    EXPECT_TRUE(says(run("sim lost.json").err, "agents[0]: cannot wander at 5,0,5: there is no ground"));
    for (int i = 0; i < 12; ++i) {
        agents += R"(, {"position": [)" + std::to_string(100 + i) + ", 0, 0]}";
    }
    write("lost.json",
          R"({"byway": 1, "space": "3d", "geometry": [{"model": "square.obj"}], "agents": [)" + agents + "]}");
    const Outcome outcome = run("sim lost.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(says(outcome.err, "agents[1]: after "));
    EXPECT_TRUE(says(outcome.err, "and 3 more agents"));
}

TEST_F(Sim, RefusesWhatItCannotRun) {
    EXPECT_TRUE(fails(run("sim square.obj"), 1, "square.obj: sim needs a scene file"));
    write("empty.json", R"({"byway": 1, "space": "3d", "geometry": [{"model": "square.obj"}]})");
    EXPECT_TRUE(fails(run("sim empty.json"), 1, "empty.json: there are no agents"));
    EXPECT_TRUE(fails(run("sim door.json --radius 0"), 1, "door.json: agents[0]: its radius"));
    EXPECT_TRUE(fails(run("sim door.json --every 0"), 2, "--every"));
    EXPECT_TRUE(fails(run("sim door.json --seconds 1e7"), 2, "100000000 steps"));
    EXPECT_TRUE(fails(run("sim door.json --trace yard.json"), 2, "must end in .csv"));
    EXPECT_TRUE(fails(run("sim door.json --picture run.gif"), 2, ".png or .svg"));
    std::string agents = R"({"position": [2, 2]})";
    for (int i = 0; i < 5000; ++i) {
        agents += R"(, {"position": [2, 2]})";
    }
    write_room(R"("agents": [)" + agents + "]");
    EXPECT_TRUE(fails(run("sim room.json --picture run.svg"), 1, "at most 5000 agents"));
}

TEST_F(Sim, ATraceThatStopsHalfWayChangesNoFile) {
    write("kept.csv", "old");
    const Words before = files();
    EXPECT_TRUE(
        fails(run("sim door.json --trace kept.csv", "trap '' XFSZ && ulimit -f 100"), 1, "kept.csv: cannot be"));
    EXPECT_GT(run("sim door.json --trace kept.csv", "ulimit -c 0 && ulimit -f 100").status, 128);
    EXPECT_EQ(read("kept.csv"), "old");
    EXPECT_EQ(files(), before);
}

TEST_F(Sim, TheAnimationFollowsTheTraceWithFewKeyFrames) {
    write_room(R"("seconds": 8, "agents": [{"position": [2, 2], "goal": [18, 2]}])");
    output_of("sim room.json --trace run.csv --picture run.svg");
    const std::string body = part_of(read("run.svg"), "class=\"agent\"", "</g>");
    const Player motion(part_of(body, "<animateTransform", "/>"));
    const Player colour(part_of(body, "attributeName=\"fill\"", "/>"));
    const std::vector<Words> trace = rows("run.csv");
    const double pixels = (motion.number_at(8, 0) - motion.number_at(0, 0)) / (std::stod(trace.back()[2]) - 2);
    for (const Words& row : std::span(trace).subspan(1)) {
        const double time = std::stod(row[0]);
        EXPECT_NEAR(2 + (motion.number_at(time, 0) - motion.number_at(0, 0)) / pixels, std::stod(row[2]), 0.02);
        EXPECT_NEAR(2 - (motion.number_at(time, 1) - motion.number_at(0, 1)) / pixels, std::stod(row[3]), 0.02);
        EXPECT_EQ(colour.value_at(time + 0.005) == colour.value_at(0), row[4] == "moving") << time;
    }
    EXPECT_LT(motion.key_count(), trace.size() / 10);
    const double drawn =
        std::stod(part_of(body, "rx=\"", "\"")) + std::stod(part_of(body, "stroke-width=\"", "\"")) / 2;
    EXPECT_NEAR(drawn / pixels, 0.5, 0.005);
}

TEST_F(Sim, TheAnimationShowsWhatComesAndGoes) {
    write_room(
        R"("seconds": 4, "script": [{"at": 1, "add": {"name": "a", "circle": [15, 5, 1]}}, {"at": 3, "remove": "a"}],
        "agents": [{"name": "<b>&\u0001", "position": [2, 2], "goal": [6, 2], "remove_on_arrival": true}])");
    output_of("sim room.json --picture run.svg");
    const std::string picture = read("run.svg");
    const Player obstacle(part_of(picture, "class=\"obstacle\"", "</path>"));
    EXPECT_EQ(obstacle.value_at(0.95) + obstacle.value_at(1.05) + obstacle.value_at(2.95) + obstacle.value_at(3.05),
              "0110");
    EXPECT_TRUE(says(picture, ">&lt;b&gt;&amp;\xEF\xBF\xBD</text>"));
    EXPECT_TRUE(says(picture, ">4.0 s</text>"));
    const Player presence(part_of(part_of(picture, "class=\"agent\"", "</g>"), "attributeName=\"opacity\"", "/>"));
    EXPECT_EQ(presence.value_at(0.5) + presence.value_at(2), "10");
}

TEST_F(Sim, ALongAnimationIsCoarsenedAndThenRefused) {
    // At one step a second, nearly every step of a patrol is a turn.
    const auto write_patrols = [&](const std::string& far_end) {
        const std::string agent =
            R"({"position": [2, 2], "avoidance": false, "within": 0.1, "patrol": [[2, 2], [2, )" + far_end + "]]}";
        std::string agents = agent;
        for (int i = 1; i < 100; ++i) {
            agents += ", " + agent;
        }
        write_room(R"("rate": 1, "seconds": 4000, "agents": [)" + agents + "]");
    };
    write_patrols("2.04");
    EXPECT_TRUE(says(run("sim room.json --picture run.svg --pixels 400").err, "to fit the limit on key frames"));
    const std::string picture = read("run.svg");
    EXPECT_LT(picture.size(), 8'000'000U);
    write_patrols("6");
    EXPECT_TRUE(fails(run("sim room.json --picture run.svg"), 1, "run.svg: the run needs more than 300000 key frames"));
    EXPECT_TRUE(read("run.svg") == picture);
}

TEST_F(Sim, ABodyIsPaleUnderADeckAndOnlyOnItsOwnStoreysPanel) {
    write("deck.json", R"({"byway": 1, "space": "3d", "seconds": 6,
        "geometry": [{"box": [[0, -1, 0], [20, 0, 10]]}, {"box": [[6, 2.8, 0], [14, 3, 10]]}],
        "agents": [{"position": [2, 0, 5], "goal": [18, 0, 5], "speed": 4}]})");
    output_of("sim deck.json --picture top.svg --view top --pixels 400");
    const Player opacity(
        part_of(part_of(read("top.svg"), "class=\"agent\"", "</g>"), "attributeName=\"opacity\"", "/>"));
    EXPECT_EQ((Words{opacity.value_at(0.5), opacity.value_at(2), opacity.value_at(5)}), (Words{"1", "0.3", "1"}));
    output_of("sim deck.json --picture panels.svg --panels --pixels 400");
    const std::string panels = read("panels.svg");
    EXPECT_EQ(panels.find("class=\"agent\""), panels.rfind("class=\"agent\""));
    EXPECT_EQ(part_of(panels, "class=\"agent\"", "</g>").find("attributeName=\"opacity\""), std::string::npos);
}

}  // namespace
}  // namespace byway::test
