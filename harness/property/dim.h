// The numbers and shapes that domains are built from. Each is a value that can be copied, and a copy is the same
// variable: use one Dim in two shapes and they agree.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <vector>

namespace tilecheck {

namespace internal {
struct DimNode;
struct RunNode;
}  // namespace internal

/// A whole number that may vary from case to case: a dim, a list length, an attribute or a constant's element.
class Dim {
 public:
  Dim(int64_t value);
  Dim(int value) : Dim(int64_t{value}) {}
  explicit Dim(std::shared_ptr<const internal::DimNode> node) : node_(std::move(node)) {}

  const internal::DimNode& Node() const { return *node_; }

 private:
  std::shared_ptr<const internal::DimNode> node_;
};

/// Both ends included. The ends, and the neighbours of powers of two, come up more often than the rest.
Dim Between(Dim low, Dim high);
/// The multiples of `step` from `low` to `high`.
Dim MultipleOf(int64_t step, Dim low, Dim high);
Dim OneOf(std::initializer_list<int64_t> values);
/// A new value at each use, such as for each tensor of a list. `dim` is a Between, MultipleOf or OneOf.
Dim Each(Dim dim);

Dim operator+(Dim left, Dim right);
Dim operator-(Dim left, Dim right);
Dim operator*(Dim left, Dim right);

/// A list of Dims: `{batch, 128}`, or `AnyRank(0, 3, Between(1, 8)) + Shape{hidden}`.
class Shape {
 public:
  /// One Dim, or a run of dims of varying length.
  struct Part {
    Dim dim;
    std::shared_ptr<const internal::RunNode> run;
  };

  Shape() = default;
  Shape(std::initializer_list<Dim> dims);

  std::vector<Part> parts;
  bool broadcast = false;
};

/// From `min_rank` to `max_rank` dims, each a new value of `each`.
Shape AnyRank(int min_rank, int max_rank, Dim each);
/// `count` times `dim`, such as for a constant with one element per row. Wrap `dim` in Each to let them differ.
Shape Repeat(Dim count, Dim dim);
Shape operator+(Shape left, const Shape& right);
/// Any shape that broadcasts to `shape`: leading dims may be left out, and any dim may be 1.
Shape Broadcast(Shape shape);

}  // namespace tilecheck
