#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aleph::test {

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string path() const { return path_.string(); }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

/// A program that runs beside the test, without a shell, and is stopped with this object.
class Process {
 public:
  explicit Process(std::vector<std::string> command, const std::string& input = "");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// What it has written so far.
  Outcome output() const;
  Outcome wait();

 private:
  TemporaryFolder streams_;
  int id_ = 0;
};

std::string alephProgram();
Outcome runAleph(std::vector<std::string> arguments, const std::string& input = "");

/// Expects exit status 2, nothing on standard output, and one line on standard error that holds `cause`.
void expectRefusal(const Outcome& outcome, const std::string& cause);

}  // namespace aleph::test
