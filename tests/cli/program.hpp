// Running the built program in a folder of its own.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

namespace byway::test {

using Words = std::vector<std::string>;

/// A floor 10 by 10 from the origin, with y up.
inline constexpr std::string_view square = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";

struct Outcome {
    /// 128 and the signal's number, if one ended the program.
    int status = 0;
    std::string out;
    std::string err;
};

testing::AssertionResult says(std::string_view text, std::string_view words);
/// Whether the program ended with this status, printed no result, and gave an error with these words.
testing::AssertionResult fails(const Outcome& outcome, int status, std::string_view words);

/// The folder starts with `square.obj` and the files of `levels/`.
class Program : public testing::Test {
  protected:
    void SetUp() override;
    void TearDown() override;

    /// `arguments` are as typed in a shell. `before` is a command for the same shell.
    Outcome run(const std::string& arguments, const std::string& before = "true") const;
    /// Throws unless the program succeeds, which fails the test.
    std::string output_of(const std::string& arguments) const;

    std::string path_of(const std::string& name) const;
    void write(const std::string& name, std::string_view bytes) const;
    std::string read(const std::string& name) const;
    /// Sorted, with hidden ones.
    Words files() const;

  private:
    std::string root_;
};

}  // namespace byway::test
