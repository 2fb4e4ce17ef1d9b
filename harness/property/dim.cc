#include "harness/property/dim.h"

#include "harness/property/dim_nodes.h"

namespace tilecheck {
namespace {

using internal::DimNode;

Dim Make(DimNode node) { return Dim(std::make_shared<const DimNode>(std::move(node))); }

Shape RunOf(internal::RunNode run, Dim dim) {
  Shape shape;
  shape.parts.push_back({std::move(dim), std::make_shared<const internal::RunNode>(std::move(run))});
  return shape;
}

}  // namespace

Dim::Dim(int64_t value) : Dim(Make({DimNode::Kind::kConstant, value})) {}

Dim Between(Dim low, Dim high) { return MultipleOf(1, std::move(low), std::move(high)); }

Dim MultipleOf(int64_t step, Dim low, Dim high) {
  return Make({DimNode::Kind::kRange, step, {std::move(low), std::move(high)}});
}

Dim OneOf(std::initializer_list<int64_t> values) { return Make({.kind = DimNode::Kind::kChoice, .choices = values}); }

Dim Each(Dim dim) { return dim.Node().IsVariable() ? Make({DimNode::Kind::kEach, 0, {std::move(dim)}}) : dim; }

Dim operator+(Dim left, Dim right) { return Make({DimNode::Kind::kSum, 0, {std::move(left), std::move(right)}}); }

Dim operator-(Dim left, Dim right) {
  return Make({DimNode::Kind::kDifference, 0, {std::move(left), std::move(right)}});
}

Dim operator*(Dim left, Dim right) { return Make({DimNode::Kind::kProduct, 0, {std::move(left), std::move(right)}}); }

Shape::Shape(std::initializer_list<Dim> dims) {
  for (const Dim& dim : dims) parts.push_back({dim, nullptr});
}

Shape AnyRank(int min_rank, int max_rank, Dim each) {
  return RunOf({Between(min_rank, max_rank)}, Each(std::move(each)));
}

Shape Repeat(Dim count, Dim dim) { return RunOf({std::move(count)}, std::move(dim)); }

Shape operator+(Shape left, const Shape& right) {
  left.parts.insert(left.parts.end(), right.parts.begin(), right.parts.end());
  return left;
}

Shape Broadcast(Shape shape) {
  shape.broadcast = true;
  return shape;
}

}  // namespace tilecheck
