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

}  // namespace
}  // namespace byway::test
