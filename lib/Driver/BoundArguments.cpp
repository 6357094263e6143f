#include "dotasm/Driver/BoundArguments.h"

#include "FileBuffer.h"
#include "Signature.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dotasm::driver {

Error BoundArguments::mapBuffer(Argument &A) {
  if (!A.Memory) {
    auto Made = Buffers.emplace_back(std::make_shared<FileBuffer>());
    if (Error E = FileBuffer::create(A).moveInto(*Made))
      return E;
    A.Memory = Made->elements();
    if (!A.Output.empty())
      Outputs.push_back({A.Output, Made->contents()});
  }
  const std::string &File = A.Input.empty() ? A.Output : A.Input;
  A.setAddress(Global.map(*A.Memory,
                          File.empty() ? A.Name : A.Name + " (" + File + ")",
                          A.IsWritable));
  return Error::success();
}

Expected<BoundArguments> BoundArguments::bind(const codeobject::Kernel &Kernel,
                                              std::vector<Argument> Arguments) {
  BoundArguments Bound;
  if (Error E = placeArguments(Kernel, Arguments).moveInto(Bound.LdsBytes))
    return E;
  for (Argument &A : Arguments)
    if (A.Kind == Argument::Buffer)
      if (Error E = Bound.mapBuffer(A))
        return E;
  Bound.Kernargs = packArguments(Arguments);
  Bound.Arguments = std::move(Arguments);
  return Bound;
}

emu::Launch BoundArguments::complete(emu::Launch Request) const {
  Request.Arguments = Kernargs;
  Request.DynamicLdsBytes = SaturatingAdd(Request.DynamicLdsBytes, LdsBytes);
  return Request;
}

} // namespace dotasm::driver
