// The second step of solving a form: the dims, attributes and elements of a call whose structure is settled.
//
// Each number of the call that the form speaks of is a *cell*: a constant when matching, and otherwise a variable. A
// cell in which a size stands by itself is that size's own term, so the commonest rule, that two dims are equal, needs
// no condition at all.
#pragma once

#include "harness/contract/fixed_choices.h"

namespace tilecheck::contracts {

class NumberProblem final : public FormProblem {
 public:
  /// Borrows its arguments until the solution has been written. `types` is not used when matching.
  IntegerProblem::Result Solve(const Task& task, const Structure& structure, const std::vector<TensorType>& types,
                               int64_t& steps);

  /// Gives the task's call the numbers and the structure that were found.
  void WriteSolution(Case& call);

  /// The value that was found for one of the form's sizes.
  int64_t ValueOfSize(size_t size) const { return problem_.RangeOf(sizes_[size]).low; }
  /// Whether the search had a choice of it.
  bool WasFree(size_t size) const { return std::ranges::count(picked_, sizes_[size]) != 0; }

 private:
  /// The cells of one list of numbers.
  struct Cells {
    size_t first = 0;
    size_t count = 0;
    bool exist = false;
  };
  struct TensorCells {
    Cells shape{};
    Cells elements{};
    Term low = Term::kNone;  // Of its fill.
    Term high = Term::kNone;
  };
  /// What the call and its parent have in the place of a list.
  struct Origin {
    const Dims* own = nullptr;
    const Dims* parents = nullptr;
    bool is_shape = false;
    uint64_t id = 0;
  };

  // Making the cells.
  void AddAttributeSizes();
  Cells AddCells(const std::optional<Pattern>& pattern, size_t count, const Origin& origin);
  Term AddCell(Term* shared, size_t index, size_t count, bool has_pattern, const Origin& origin);
  void AddTensor(size_t port, size_t index);
  void AddRemainingSizes();
  size_t WholeLength(const Pattern& pattern) const;
  template <class Visit>
  void ForEachPlace(const Pattern& pattern, size_t count, Visit visit);

  // Requiring the rules.
  void RequirePattern(const Pattern& pattern, Cells cells);
  void RequireFill(const FillRule& rule, const Tensor* tensor, DataType dtype, TensorCells& cells);
  void RequireTensor(size_t port, size_t index);
  void RequirePort(size_t port);

  // Reading a name.
  Term Read(const ExpressionNode& name, Term index) override;
  Term ReadList(Reading reading, std::span<const Term> list, Term index);
  Cells ShapeOf(size_t port) const;
  Term AreSame(Cells shape, Cells other);
  Term ProductOf(std::span<const Term> list);

  size_t TensorCountOf(size_t port) const;
  DataType DtypeOf(size_t port) const;
  std::span<const Term> TermsOf(Cells cells) const { return std::span(cells_).subspan(cells.first, cells.count); }
  void ReadValues(Cells cells, Dims& values) const;
  void WriteTensor(size_t port, const TensorCells& cells, Tensor& tensor);

  const Structure* structure_ = nullptr;
  const std::vector<TensorType>* types_ = nullptr;
  std::vector<Term> cells_;
  std::vector<Term> sizes_;
  std::vector<Term> group_dims_;
  std::vector<size_t> first_dim_of_group_;
  std::vector<TensorCells> tensors_;
  std::vector<size_t> first_tensor_of_port_;
  std::vector<Cells> attributes_;
  Dims scratch_;
};

}  // namespace tilecheck::contracts
