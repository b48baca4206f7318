// Queries files, as people and spreadsheets write them.
#include "cli/program.hpp"

namespace byway::test {
namespace {

class Queries : public Program {
  protected:
    Outcome ask(std::string_view text) const {
        write("queries.csv", text);
        return run("path square.obj --json --queries queries.csv");
    }
};

TEST_F(Queries, ManyFormsMeanTheSame) {
    const std::string wanted = output_of("path square.obj --json --from 1.5,0,2 --to 8,-0.1,7");
    for (const char* text : {
             "1.5 0 2 8 -0.1 7",
             "# start, goal\n\n1.5\t0\t2\t8\t-0.1\t7\tfirst leg (12)\n",
             "\uFEFF1.5, 0, 2, 8, -0.1, 7, 99\r\n",
             "start_x,start_y,start_z,goal_x,goal_y,goal_z\n\"1.5\",\"0\",\"2\",\"8\",\"-0.1\",\"7\"\n,,,,,\n",
             "1,5;0;2;8;-0,1;7\n",
             "(1.5, 0, 2) (8, -0.1, 7)  # from the engine's log\n",
         }) {
        const Outcome outcome = ask(text);
        EXPECT_EQ(outcome.out, wanted) << text << outcome.err;
    }
}

TEST_F(Queries, AnswersComeInOrder) {
    EXPECT_EQ(ask("1 0 1 2 0 2\n50 0 0 3 0 3\n").out, output_of("path square.obj --json --from 1,0,1 --to 2,0,2") +
                                                          output_of("path square.obj --json --from 50,0,0 --to 3,0,3"));
}

TEST_F(Queries, ABadLineIsNamedBeforeAnyAnswer) {
    EXPECT_TRUE(fails(ask("1 0 1 2 0 2\n1 0 1 2 0\n"), 1, "queries.csv: line 2: a query needs six numbers"));
    EXPECT_TRUE(fails(ask("1,0,,2,0,2,9\n"), 1, "column 3 is empty"));
    EXPECT_TRUE(fails(ask("1 0 nan 2 0 2\n"), 1, "'nan' in column 3"));
    EXPECT_TRUE(fails(ask("# nothing\n"), 1, "there are no queries"));
}

TEST_F(Queries, WhatCouldBeMisreadIsRefused) {
    EXPECT_TRUE(fails(ask("1,5 0 2 3 0 4\n"), 1, "decimal mark"));
    EXPECT_TRUE(fails(ask("(1.5),0,2,3,0,4\n"), 1, "'(1.5)' in column 1"));
    EXPECT_TRUE(fails(ask("#DIV/0!,0,2,3,0,4\n1,0,1,2,0,2\n"), 1, "'#DIV/0!' in column 1"));
    EXPECT_TRUE(fails(ask("id,x0,y0,z0,x1,y1,z1\n1,1,0,1,2,0,2\n"), 1, "number the rows"));
    EXPECT_TRUE(fails(ask("x0,x1,y0,y1,z0,z1\n1,2,0,0,1,2\n"), 1, "in this order"));
    EXPECT_TRUE(fails(ask("to_x,to_y,to_z,from_x,from_y,from_z\n1,0,1,2,0,2\n"), 1, "in this order"));
}

TEST_F(Queries, In2dFourNumbersAndScenariosMeanTheSame) {
    const std::string wanted = output_of("path yard.json --json --from 1.5,2 --to 4,5");
    for (const char* text : {"1.5 2 4 5 3.9", "sx,sy,gx,gy\n1.5,2,4,5\n", "1,5;2;4;5\n",
                             "version 1\r\n0\tmy maps/a.map\t49\t49\t1.5\t2\t4\t5\t3.9\r\n",
                             "version 1.0\n0 a.map 49 49 1.5 2 4 5 3.9\n\n"}) {
        write("queries.txt", text);
        EXPECT_EQ(output_of("path yard.json --json --queries queries.txt"), wanted) << text;
    }
}

TEST_F(Queries, AScenarioThatCouldBeMisreadIsRefused) {
    write("cut.scen", "version 1\n0 a.map 49 49 1 2 4 5");
    write("spaced.scen", "version 1\n0 my map.map 49 49 1 2 4 5 3.9");
    write("solid.txt", "x0 y0 z0 x1 y1 z1\n1 0 1 2 0 2");
    EXPECT_TRUE(fails(run("path yard.json --queries cut.scen"), 1, "cut.scen: line 2: a scenario needs 9 columns"));
    EXPECT_TRUE(fails(run("path yard.json --queries spaced.scen"), 1, "the width in column 3"));
    EXPECT_TRUE(fails(run("path yard.json --queries solid.txt"), 1, "x and y, then the goal's"));
    EXPECT_TRUE(fails(run("path square.obj --queries cut.scen"), 1, "the level is 3D"));
}

}  // namespace
}  // namespace byway::test
