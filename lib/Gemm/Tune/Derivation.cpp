// Deriving a table's rows from the results of contests.

#include "dotasm/Gemm/Tuner.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dotasm::gemm {
namespace {

using Group = std::vector<const Survey *>;
using Size = std::array<int64_t, 4>; ///< m, n, k and the batch.

/// The model is not trusted to tell costs apart that are closer than this.
constexpr double ModelResolution = 1.05;

bool isSameChoice(const Entrant &A, const Entrant &B) {
  return A.Code == B.Code && A.Split == B.Split && A.Slices == B.Slices;
}

/// Or the best of all, if that path has none.
const Entrant &bestOn(Path Route, const std::vector<Entrant> &Entrants) {
  return *std::ranges::min_element(Entrants, {}, [Route](const Entrant &Each) {
    return std::pair(Selection{Each.Code}.route() != Route, Each.Cost);
  });
}

/// One problem over a group of devices. The costs are summed slowdowns.
struct Standing {
  std::vector<Entrant> Entrants;
  /// By Path, if each device takes its own best choice on it.
  std::array<double, 2> Routes = {};

  /// A choice that one of the devices did not try is none for the group.
  void add(const Contest &Race) {
    if (Race.Entrants.empty())
      return;
    if (Entrants.empty())
      for (const Entrant &Each : Race.Entrants)
        Entrants.push_back({Each.Code, Each.Split, 0, Each.Slices});
    double Least = std::ranges::min(Race.Entrants, {}, &Entrant::Cost).Cost;
    for (Path Route : {Path::Direct, Path::Packed})
      Routes[size_t(Route)] += bestOn(Route, Race.Entrants).Cost / Least;
    for (Entrant &Sum : Entrants) {
      auto Same = std::ranges::find_if(Race.Entrants, [&](const Entrant &Each) {
        return isSameChoice(Sum, Each);
      });
      Sum.Cost += Same == Race.Entrants.end() ? HUGE_VAL : Same->Cost / Least;
    }
  }

  /// Of equals, the first.
  const Entrant &best() const {
    return *std::ranges::min_element(Entrants, {}, &Entrant::Cost);
  }

  /// Rows give a real type's kernel, but the rates give a complex type's.
  double costOn(Path Route, Type T) const {
    return isComplex(T) ? Routes[size_t(Route)] : bestOn(Route, Entrants).Cost;
  }

  bool isNearlyBest(const Entrant &Choice) const {
    double Limit = ModelResolution * best().Cost;
    return std::ranges::any_of(Entrants, [&](const Entrant &Each) {
      return isSameChoice(Each, Choice) && Each.Cost <= Limit;
    });
  }
};

/// How one problem fares on either side of a threshold.
struct Crossing {
  double Volume, Direct, Packed;
};

/// A threshold above Low and at most High. The contests say nothing of the
/// sizes in between, so it is the usual one if that keeps clear of both ends.
int64_t thresholdBetween(double Low, double High) {
  constexpr double Usual = 256, Margin = std::numbers::sqrt2;
  double Side = High > Low * Margin * Margin
                    ? std::clamp(Usual, Low * Margin, High / Margin)
                    : std::sqrt(Low * High);
  return std::max(std::llround(Side), std::llround(Low + 0.501));
}

/// Tries a threshold between each two volumes, and one at either end.
int64_t bestThreshold(std::vector<Crossing> Problems) {
  std::ranges::sort(Problems, {}, &Crossing::Volume);
  auto Side = [&](size_t I) {
    return I < Problems.size() ? std::cbrt(Problems[I].Volume) : HUGE_VAL;
  };
  int64_t Best = thresholdBetween(0, Side(0));
  double Gain = 0, BestGain = 0;
  for (size_t I = 0; I < Problems.size(); ++I) {
    Gain += Problems[I].Packed - Problems[I].Direct;
    if (Gain > BestGain && Side(I) < Side(I + 1)) {
      BestGain = Gain;
      Best = thresholdBetween(Side(I), Side(I + 1));
    }
  }
  return Best;
}

bool decideAlike(const TuningRow &A, const TuningRow &B) {
  return A.Elements == B.Elements && A.M == B.M && A.N == B.N && A.K == B.K &&
         A.Code == B.Code && A.Split == B.Split && A.Threshold == B.Threshold &&
         A.Batch == B.Batch && A.Slices == B.Slices;
}

/// The rows for one value of the device column.
class Derivation {
public:
  Derivation(std::string_view Device, const Group &Members) {
    Blank.Device = Device;
    Blank.Source = Evidence::Measured;
    for (const Survey *Member : Members) {
      if (Member->Source != Evidence::Measured)
        Blank.Source = Evidence::Modelled;
      for (const Contest &Race : Member->Contests) {
        const Problem &P = Race.Size;
        Standings[P.Elements][P.Ops][{P.M, P.N, P.K, P.Batch}].add(Race);
        for (const Entrant &Each : Race.Entrants)
          HasOnlyTwoKinds &= Each.Code->Kind == KernelKind::Direct ||
                             Each.Code->Kind == KernelKind::Tiled;
      }
    }
    for (const Survey *Member : Members)
      for (Type T : AllTypes)
        if (!Standings.contains(T) && checkSupport(T, *Member->Device.Cpu).ok())
          HasEveryType = false;
  }

  /// Leaves out the thresholds, and each type's sizes, where those of Wider
  /// will do. Wider's group includes this one.
  TuningTable rows(const Derivation *Wider = nullptr) const {
    TuningTable Rows = thresholds();
    if (Wider && std::ranges::equal(Rows, Wider->thresholds(), decideAlike))
      Rows.clear();
    for (const auto &[T, ByOps] : Standings) {
      if (Wider && isServedBy(*Wider, T))
        continue;
      std::vector<TuningTable> Tables;
      for (const auto &[Ops, BySize] : ByOps)
        Tables.push_back(table(T, Ops, BySize));
      if (Tables.size() == std::size(AllTrans) &&
          std::ranges::all_of(Tables, [&](const TuningTable &Each) {
            return std::ranges::equal(Each, Tables[0], decideAlike);
          })) {
        Tables.resize(1);
        for (TuningRow &Row : Tables[0])
          Row.Ops.reset();
      }
      for (const TuningTable &Each : Tables)
        Rows.insert(Rows.end(), Each.begin(), Each.end());
    }
    return Rows;
  }

private:
  bool isServedBy(const Derivation &Wider, Type T) const {
    for (const auto &[Ops, BySize] : Standings.at(T))
      for (const auto &[Extents, Own] : BySize) {
        const Standing &Shared = Wider.Standings.at(T).at(Ops).at(Extents);
        if (!Own.isNearlyBest(Shared.best()))
          return false;
      }
    return true;
  }

  TuningTable table(Type T, Trans Ops,
                    const std::map<Size, Standing> &BySize) const {
    TuningTable Rows;
    for (const auto &[Extents, Result] : BySize) {
      const Entrant &Winner = Result.best();
      TuningRow &Row = Rows.emplace_back(Blank);
      Row.Elements = T;
      Row.Ops = Ops;
      std::tie(Row.M, Row.N, Row.K, Row.Batch) = std::tuple_cat(Extents);
      Row.Code = Winner.Code;
      Row.Split = Winner.Split;
      Row.Slices = Winner.Slices > 1 ? Winner.Slices : 0;
    }
    return Rows;
  }

  /// One for the device, unless that would speak for cases that were not tried.
  /// Each complex type has its own.
  TuningTable thresholds() const {
    std::map<std::pair<std::optional<Type>, std::optional<Trans>>,
             std::vector<Crossing>>
        Cases;
    for (const auto &[T, ByOps] : Standings)
      for (const auto &[Ops, BySize] : ByOps) {
        if (!HasOnlyTwoKinds && !isComplex(T))
          continue;
        auto &Problems = Cases[{
            HasEveryType && !isComplex(T) ? std::nullopt : std::optional(T),
            ByOps.size() == std::size(AllTrans) ? std::nullopt
                                                : std::optional(Ops)}];
        for (const auto &[Extents, Result] : BySize)
          Problems.push_back({double(Extents[0]) * Extents[1] * Extents[2],
                              Result.costOn(Path::Direct, T),
                              Result.costOn(Path::Packed, T)});
      }
    TuningTable Rows;
    for (const auto &[Case, Problems] : Cases) {
      TuningRow &Row = Rows.emplace_back(Blank);
      std::tie(Row.Elements, Row.Ops) = Case;
      Row.Threshold = bestThreshold(Problems);
    }
    return Rows;
  }

  TuningRow Blank;
  bool HasEveryType = true, HasOnlyTwoKinds = true;
  std::map<Type, std::map<Trans, std::map<Size, Standing>>> Standings;
};

/// Measurements belong to the product that was measured.
std::string keyOf(const Survey &S) {
  std::string Name = normalizeDeviceName(S.Device.Name);
  bool IsNamed = S.Source == Evidence::Measured && !Name.empty() &&
                 !Name.starts_with("gfx") && !Name.starts_with('#');
  return IsNamed ? Name : std::string(S.Device.Cpu->Name);
}

} // namespace

TuningTable deriveTuning(std::span<const Survey> Surveys) {
  Group All;
  std::map<std::string_view, Group> Families;
  std::map<std::string, Group> Devices;
  for (const Survey &Each : Surveys) {
    All.push_back(&Each);
    Families[Each.Device.Cpu->Family].push_back(&Each);
    Devices[keyOf(Each)].push_back(&Each);
  }

  TuningTable Table;
  auto Append = [&Table](const TuningTable &Rows) {
    Table.insert(Table.end(), Rows.begin(), Rows.end());
  };
  if (Families.size() > 1)
    Append(Derivation("default", All).rows());
  std::map<std::string_view, Derivation> Shared;
  for (const auto &[Family, Members] : Families)
    if (Members.size() > 1)
      Append(Shared.try_emplace(Family, Family, Members).first->second.rows());
  for (const auto &[Device, Members] : Devices) {
    auto Family = Shared.find(Members[0]->Device.Cpu->Family);
    bool MayDefer =
        Members[0]->Source == Evidence::Modelled && Family != Shared.end();
    Append(
        Derivation(Device, Members).rows(MayDefer ? &Family->second : nullptr));
  }
  return Table;
}

} // namespace dotasm::gemm
