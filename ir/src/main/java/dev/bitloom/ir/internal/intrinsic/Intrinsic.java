package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Internals;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Every target-independent intrinsic of every release, sorted by name. {@link Row} explains the
 * notation; a row is parsed only when somebody asks about it.
 */
public enum Intrinsic {
  /** An ordinary function, or an intrinsic that the table lacks, such as a target's. */
  NONE("", "void ()"),
  ABS("abs", "12-: anyint (#0, i1 immarg) | math", Trait.LANEWISE),
  ACOS("acos", "19-: anyfloat (#0) | math"),
  ADDRESSOFRETURNADDRESS("addressofreturnaddress", "-9: ptr (); 10-: anyptr () | plain12 readnone"),
  ADJUST_TRAMPOLINE(
      "adjust.trampoline",
      "ptr (ptr) | argmemonly nounwind readonly nofree@14- nosync@14- willreturn@14- nocallback"),
  ALLOC_TOKEN_ID("alloc.token.id", "22-: anyint noundef (md) | pure"),
  ALLOW_RUNTIME_CHECK(
      "allow.runtime.check", "19-: i1 noundef (md) | plain inaccessiblememonly writeonly@-20"),
  ALLOW_SANITIZE_ADDRESS(
      "allow.sanitize.address", "22-: i1 noundef () | plain inaccessiblememonly"),
  ALLOW_SANITIZE_HWADDRESS(
      "allow.sanitize.hwaddress", "22-: i1 noundef () | plain inaccessiblememonly"),
  ALLOW_SANITIZE_MEMORY("allow.sanitize.memory", "22-: i1 noundef () | plain inaccessiblememonly"),
  ALLOW_SANITIZE_THREAD("allow.sanitize.thread", "22-: i1 noundef () | plain inaccessiblememonly"),
  ALLOW_UBSAN_CHECK(
      "allow.ubsan.check", "19-: i1 noundef (i8 immarg) | plain inaccessiblememonly writeonly@-20"),
  ANNOTATION(
      "annotation",
      "-15: anyint (#0, ptr, ptr, i32); 16-: anyint (#0, anyptr, #1, i32) | plain inaccessiblememonly@13-"),
  ARITHMETIC_FENCE(
      "arithmetic.fence",
      "13-: anyfloat (#0) | plain16 readnone speculatable@16- nocreateundeforpoison"),
  ASAN_CHECK_MEMACCESS("asan.check.memaccess", "14-: void (ptr, i32 immarg) | nounwind"),
  ASIN("asin", "19-: anyfloat (#0) | math"),
  ASSUME("assume", "void (i1 noundef@12-) | plain inaccessiblememonly@13- writeonly@18-"),
  ATAN("atan", "19-: anyfloat (#0) | math"),
  ATAN2("atan2", "20-: anyfloat (#0, #0) | math"),
  BITREVERSE("bitreverse", "anyint (#0) | total", Trait.LANEWISE),
  BSWAP("bswap", "anyint (#0) | total", Trait.LANEWISE),
  CALL_PREALLOCATED_ARG("call.preallocated.arg", "11-: ptr (token, i32 immarg@22-) | plain12"),
  CALL_PREALLOCATED_SETUP("call.preallocated.setup", "11-: token (i32 immarg@22-) | plain12"),
  CALL_PREALLOCATED_TEARDOWN("call.preallocated.teardown", "11-: void (token) | plain12"),
  CALLBR_LANDINGPAD("callbr.landingpad", "17-: any (#0) | nomerge nounwind"),
  CANONICALIZE("canonicalize", "anyfloat (#0) | total", Trait.LANEWISE),
  CEIL("ceil", "anyfloat (#0) | total", Trait.LANEWISE),
  CLEAR_CACHE("clear_cache", "void (ptr, ptr) | nounwind"),
  CLMUL("clmul", "22-: anyint (#0, #0) | total", Trait.COMMUTES),
  CODEVIEW_ANNOTATION("codeview.annotation", "void (md) | plain inaccessiblememonly noduplicate"),
  CONVERT_FROM_FP16("convert.from.fp16", "anyfloat (i16) | pure"),
  CONVERT_TO_FP16("convert.to.fp16", "i16 (anyfloat) | pure"),
  COPYSIGN("copysign", "anyfloat (#0, #0) | total", Trait.LANEWISE),
  CORO_ALIGN("coro.align", "14-: anyint () | nounwind readnone"),
  CORO_ALLOC("coro.alloc", "i1 (token) | nounwind"),
  CORO_ALLOCA_ALLOC("coro.alloca.alloc", "10-: token (anyint, i32) | nounwind"),
  CORO_ALLOCA_FREE("coro.alloca.free", "10-: void (token) | nounwind"),
  CORO_ALLOCA_GET("coro.alloca.get", "10-: ptr (token) | nounwind"),
  CORO_ASYNC_CONTEXT_ALLOC("coro.async.context.alloc", "12-: ptr (ptr, ptr) | nounwind"),
  CORO_ASYNC_CONTEXT_DEALLOC("coro.async.context.dealloc", "12-: void (ptr) | nounwind"),
  CORO_ASYNC_RESUME("coro.async.resume", "12-: ptr () | nounwind nomerge@16-"),
  CORO_ASYNC_SIZE_REPLACE("coro.async.size.replace", "13-: void (ptr, ptr) | nounwind"),
  CORO_AWAIT_SUSPEND_BOOL("coro.await.suspend.bool", "19-: i1 (ptr, ptr, ptr)"),
  CORO_AWAIT_SUSPEND_HANDLE("coro.await.suspend.handle", "19-: void (ptr, ptr, ptr)"),
  CORO_AWAIT_SUSPEND_VOID("coro.await.suspend.void", "19-: void (ptr, ptr, ptr)"),
  CORO_BEGIN("coro.begin", "ptr (token, ptr writeonly) | nounwind"),
  CORO_BEGIN_CUSTOM_ABI("coro.begin.custom.abi", "20-: ptr (token, ptr writeonly, i32) | nounwind"),
  CORO_DESTROY("coro.destroy", "void (ptr)"),
  CORO_DONE("coro.done", "i1 (ptr nocapture readonly) | argmemonly nounwind"),
  CORO_END(
      "coro.end",
      "-17: i1 (ptr, i1); 18-21: i1 (ptr, i1, token); 22-: void (ptr, i1, token) | nounwind"),
  CORO_END_ASYNC("coro.end.async", "12-21: i1 (ptr, i1, ...); 22-: void (ptr, i1, ...) | nounwind"),
  CORO_END_RESULTS("coro.end.results", "18-: token (...) | nounwind"),
  CORO_FRAME("coro.frame", "ptr () | nounwind readnone"),
  CORO_FREE("coro.free", "ptr (token, ptr nocapture readonly) | argmemonly nounwind readonly"),
  CORO_ID(
      "coro.id",
      "token (i32, ptr readnone, ptr nocapture readonly, ptr) | plain16 argmemonly readonly"),
  CORO_ID_ASYNC("coro.id.async", "12-: token (i32, i32, i32, ptr) | nounwind"),
  CORO_ID_RETCON("coro.id.retcon", "10-: token (i32, i32, ptr, ptr, ptr, ptr) | nounwind"),
  CORO_ID_RETCON_ONCE(
      "coro.id.retcon.once", "10-: token (i32, i32, ptr, ptr, ptr, ptr) | nounwind"),
  CORO_IS_IN_RAMP("coro.is_in_ramp", "22-: i1 () | nounwind readnone"),
  CORO_NOOP("coro.noop", "ptr () | nounwind readnone"),
  CORO_PARAM("coro.param", "-13: i1 (ptr readnone, ptr readnone) | nounwind readnone"),
  CORO_PREPARE_ASYNC("coro.prepare.async", "12-: ptr (ptr) | nounwind readnone"),
  CORO_PREPARE_RETCON("coro.prepare.retcon", "10-: ptr (ptr) | nounwind readnone"),
  CORO_PROMISE("coro.promise", "ptr (ptr nocapture, i32, i1) | nounwind readnone"),
  CORO_RESUME("coro.resume", "void (ptr)"),
  CORO_SAVE("coro.save", "token (ptr) | nounwind nomerge@15-"),
  CORO_SIZE("coro.size", "anyint () | nounwind readnone"),
  CORO_SUBFN_ADDR(
      "coro.subfn.addr", "ptr (ptr nocapture readonly, i8) | plain16 argmemonly readonly"),
  CORO_SUSPEND("coro.suspend", "i8 (token, i1) | nounwind"),
  CORO_SUSPEND_ASYNC(
      "coro.suspend.async",
      "12-12: {ptr+ptr+ptr} (ptr, ptr, ...); 13-: any (i32, ptr, ptr, ...) | nounwind nomerge@16-"),
  CORO_SUSPEND_RETCON("coro.suspend.retcon", "10-: any (...) | nounwind"),
  COS("cos", "anyfloat (#0) | total", Trait.LANEWISE),
  COSH("cosh", "19-: anyfloat (#0) | math"),
  CTLZ("ctlz", "anyint (#0, i1 immarg) | math", Trait.LANEWISE),
  CTPOP("ctpop", "anyint (#0) | total", Trait.LANEWISE),
  CTTZ("cttz", "anyint (#0, i1 immarg) | math", Trait.LANEWISE),
  DBG_ADDR("dbg.addr", "-16: void (md, md, md) | math"),
  DBG_ASSIGN("dbg.assign", "16-: void (md, md, md, md, md, md) | math"),
  DBG_DECLARE("dbg.declare", "void (md, md, md) | math"),
  DBG_LABEL("dbg.label", "void (md) | math"),
  DBG_VALUE("dbg.value", "void (md, md, md) | math"),
  DEBUGTRAP("debugtrap", "void () | nounwind"),
  DONOTHING("donothing", "void () | pure"),
  EH_DWARF_CFA("eh.dwarf.cfa", "ptr (i32) | nounwind"),
  EH_EXCEPTIONCODE("eh.exceptioncode", "i32 (token) | nounwind readnone"),
  EH_EXCEPTIONPOINTER("eh.exceptionpointer", "anyptr (token) | nounwind readnone"),
  EH_RECOVERFP("eh.recoverfp", "8-: ptr (ptr, ptr) | plain12 readnone"),
  EH_RETURN_I32("eh.return.i32", "void (i32, ptr) | nounwind"),
  EH_RETURN_I64("eh.return.i64", "void (i64, ptr) | nounwind"),
  EH_SJLJ_CALLSITE("eh.sjlj.callsite", "void (i32 immarg@15-) | nounwind readnone"),
  EH_SJLJ_FUNCTIONCONTEXT("eh.sjlj.functioncontext", "void (ptr) | nounwind"),
  EH_SJLJ_LONGJMP("eh.sjlj.longjmp", "void (ptr) | noreturn nounwind"),
  EH_SJLJ_LSDA("eh.sjlj.lsda", "ptr () | nounwind readnone"),
  EH_SJLJ_SETJMP("eh.sjlj.setjmp", "i32 (ptr) | nounwind"),
  EH_SJLJ_SETUP_DISPATCH("eh.sjlj.setup.dispatch", "void () | nounwind"),
  EH_TYPEID_FOR("eh.typeid.for", "-18: i32 (ptr); 19-: i32 (anyptr) | nounwind readnone"),
  EH_UNWIND_INIT("eh.unwind.init", "void () | nounwind"),
  EXP("exp", "anyfloat (#0) | total", Trait.LANEWISE),
  EXP10("exp10", "18-: anyfloat (#0) | total", Trait.LANEWISE),
  EXP2("exp2", "anyfloat (#0) | total", Trait.LANEWISE),
  EXPECT("expect", "anyint (#0, #0) | pure"),
  EXPECT_WITH_PROBABILITY(
      "expect.with.probability", "11-: anyint (#0, #0, double immarg@16-) | pure"),
  CONSTRAINED_ACOS("experimental.constrained.acos", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_ASIN("experimental.constrained.asin", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_ATAN("experimental.constrained.atan", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_ATAN2("experimental.constrained.atan2", "20-: anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_CEIL(
      "experimental.constrained.ceil",
      "8-9: anyfloat (#0, md, md); 10-: anyfloat (#0, md) | strict"),
  CONSTRAINED_COS("experimental.constrained.cos", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_COSH("experimental.constrained.cosh", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_EXP("experimental.constrained.exp", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_EXP2("experimental.constrained.exp2", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_FADD("experimental.constrained.fadd", "anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_FCMP("experimental.constrained.fcmp", "10-: i1x0 (anyfloat, #0, md, md) | strict"),
  CONSTRAINED_FCMPS("experimental.constrained.fcmps", "10-: i1x0 (anyfloat, #0, md, md) | strict"),
  CONSTRAINED_FDIV("experimental.constrained.fdiv", "anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_FLOOR(
      "experimental.constrained.floor",
      "8-9: anyfloat (#0, md, md); 10-: anyfloat (#0, md) | strict"),
  CONSTRAINED_FMA("experimental.constrained.fma", "anyfloat (#0, #0, #0, md, md) | strict"),
  CONSTRAINED_FMUL("experimental.constrained.fmul", "anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_FMULADD(
      "experimental.constrained.fmuladd", "11-: anyfloat (#0, #0, #0, md, md) | strict"),
  CONSTRAINED_FPEXT("experimental.constrained.fpext", "9-: anyfloat (anyfloat, md) | strict"),
  CONSTRAINED_FPTOSI("experimental.constrained.fptosi", "10-: anyint (anyfloat, md) | strict"),
  CONSTRAINED_FPTOUI("experimental.constrained.fptoui", "10-: anyint (anyfloat, md) | strict"),
  CONSTRAINED_FPTRUNC(
      "experimental.constrained.fptrunc", "9-: anyfloat (anyfloat, md, md) | strict"),
  CONSTRAINED_FREM("experimental.constrained.frem", "anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_FSUB("experimental.constrained.fsub", "anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_LDEXP(
      "experimental.constrained.ldexp", "17-: anyfloat (#0, anyint, md, md) | strict"),
  CONSTRAINED_LLRINT("experimental.constrained.llrint", "10-: anyint (anyfloat, md, md) | strict"),
  CONSTRAINED_LLROUND("experimental.constrained.llround", "10-: anyint (anyfloat, md) | strict"),
  CONSTRAINED_LOG("experimental.constrained.log", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_LOG10("experimental.constrained.log10", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_LOG2("experimental.constrained.log2", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_LRINT("experimental.constrained.lrint", "10-: anyint (anyfloat, md, md) | strict"),
  CONSTRAINED_LROUND("experimental.constrained.lround", "10-: anyint (anyfloat, md) | strict"),
  CONSTRAINED_MAXIMUM("experimental.constrained.maximum", "10-: anyfloat (#0, #0, md) | strict"),
  CONSTRAINED_MAXNUM(
      "experimental.constrained.maxnum",
      "8-9: anyfloat (#0, #0, md, md); 10-: anyfloat (#0, #0, md) | strict"),
  CONSTRAINED_MINIMUM("experimental.constrained.minimum", "10-: anyfloat (#0, #0, md) | strict"),
  CONSTRAINED_MINNUM(
      "experimental.constrained.minnum",
      "8-9: anyfloat (#0, #0, md, md); 10-: anyfloat (#0, #0, md) | strict"),
  CONSTRAINED_NEARBYINT("experimental.constrained.nearbyint", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_POW("experimental.constrained.pow", "anyfloat (#0, #0, md, md) | strict"),
  CONSTRAINED_POWI("experimental.constrained.powi", "anyfloat (#0, i32, md, md) | strict"),
  CONSTRAINED_RINT("experimental.constrained.rint", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_ROUND(
      "experimental.constrained.round",
      "8-9: anyfloat (#0, md, md); 10-: anyfloat (#0, md) | strict"),
  CONSTRAINED_ROUNDEVEN("experimental.constrained.roundeven", "11-: anyfloat (#0, md) | strict"),
  CONSTRAINED_SIN("experimental.constrained.sin", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_SINH("experimental.constrained.sinh", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_SITOFP("experimental.constrained.sitofp", "10-: anyfloat (anyint, md, md) | strict"),
  CONSTRAINED_SQRT("experimental.constrained.sqrt", "anyfloat (#0, md, md) | strict"),
  CONSTRAINED_TAN("experimental.constrained.tan", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_TANH("experimental.constrained.tanh", "19-: anyfloat (#0, md, md) | strict"),
  CONSTRAINED_TRUNC(
      "experimental.constrained.trunc",
      "8-9: anyfloat (#0, md, md); 10-: anyfloat (#0, md) | strict"),
  CONSTRAINED_UITOFP("experimental.constrained.uitofp", "10-: anyfloat (anyint, md, md) | strict"),
  EXPERIMENTAL_CONVERGENCE_ANCHOR(
      "experimental.convergence.anchor", "17-: token () | pure convergent"),
  EXPERIMENTAL_CONVERGENCE_ENTRY(
      "experimental.convergence.entry", "17-: token () | pure convergent"),
  EXPERIMENTAL_CONVERGENCE_LOOP("experimental.convergence.loop", "17-: token () | pure convergent"),
  EXPERIMENTAL_CTTZ_ELTS(
      "experimental.cttz.elts", "18-: anyint (anyvec, i1 immarg) | pure speculatable@22-"),
  EXPERIMENTAL_DEOPTIMIZE("experimental.deoptimize", "any (...)"),
  EXPERIMENTAL_GC_GET_POINTER_BASE(
      "experimental.gc.get.pointer.base",
      "13-: anyptr (anyptr nocapture readnone) | nounwind readnone willreturn nocallback@16- nofree@16- nosync@16-"),
  EXPERIMENTAL_GC_GET_POINTER_OFFSET(
      "experimental.gc.get.pointer.offset",
      "13-: i64 (anyptr nocapture readnone) | nounwind readnone willreturn nocallback@16- nofree@16- nosync@16-"),
  EXPERIMENTAL_GC_RELOCATE(
      "experimental.gc.relocate",
      "any (token, i32 immarg, i32 immarg) | plain16 readonly@-12 readnone@13-"),
  EXPERIMENTAL_GC_RESULT(
      "experimental.gc.result", "any (token) | plain16 readonly@-12 readnone@13-"),
  EXPERIMENTAL_GC_STATEPOINT(
      "experimental.gc.statepoint",
      "token (i64 immarg, i32 immarg, anyptr, i32 immarg, i32 immarg, ...)"),
  EXPERIMENTAL_GET_VECTOR_LENGTH(
      "experimental.get.vector.length",
      "17-: i32 (anyint, i32 immarg, i1 immarg) | pure speculatable@22-"),
  EXPERIMENTAL_GUARD(
      "experimental.guard",
      "void (i1, ...) | nofree@12-17 nosync@12-17 willreturn@12-17 nocallback@15-17"),
  EXPERIMENTAL_MEMSET_PATTERN(
      "experimental.memset.pattern",
      "20-20: void (anyptr nocapture writeonly, anyint, anyint, i1 immarg); 21-: void (anyptr writeonly nocapture, any, anyint, i1 immarg) | nocallback nofree nounwind willreturn argmemonly writeonly"),
  EXPERIMENTAL_NOALIAS_SCOPE_DECL(
      "experimental.noalias.scope.decl", "12-: void (md) | plain inaccessiblememonly"),
  EXPERIMENTAL_PATCHPOINT(
      "experimental.patchpoint",
      "19-: any (i64 immarg@20-, i32 immarg@20-, ptr, i32 immarg@20-, ...)"),
  EXPERIMENTAL_PATCHPOINT_I64(
      "experimental.patchpoint.i64",
      "-18: i64 (i64, i32, ptr, i32, ...) | nofree@12-15 nosync@12-15 willreturn@12-15 nocallback@15-15"),
  EXPERIMENTAL_PATCHPOINT_VOID(
      "experimental.patchpoint.void",
      "void (i64 immarg@20-, i32 immarg@20-, ptr, i32 immarg@20-, ...) | nofree@12-15 nosync@12-15 willreturn@12-15 nocallback@15-15"),
  EXPERIMENTAL_STACKMAP(
      "experimental.stackmap",
      "void (i64 immarg@20-, i32 immarg@20-, ...) | nofree nosync willreturn@12- nocallback"),
  EXPERIMENTAL_STEPVECTOR("experimental.stepvector", "13-19: anyvec () | pure"),
  EXPERIMENTAL_VECTOR_COMPRESS("experimental.vector.compress", "19-: anyvec (#0, i1x0, #0) | pure"),
  EXPERIMENTAL_VECTOR_DEINTERLEAVE2(
      "experimental.vector.deinterleave2", "17-18: {#0/2+#0/2} (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_EXTRACT(
      "experimental.vector.extract", "12-14: anyvec (anyvec, i64 immarg) | pure"),
  EXPERIMENTAL_VECTOR_EXTRACT_LAST_ACTIVE(
      "experimental.vector.extract.last.active",
      "20-: elem0 (anyvec, i1x0, elem0) | pure speculatable@22-"),
  EXPERIMENTAL_VECTOR_HISTOGRAM_ADD(
      "experimental.vector.histogram.add", "19-: void (anyvec, anyint, i1x0) | plain argmemonly"),
  EXPERIMENTAL_VECTOR_HISTOGRAM_UADD_SAT(
      "experimental.vector.histogram.uadd.sat",
      "21-: void (anyvec, anyint, i1x0) | plain argmemonly"),
  EXPERIMENTAL_VECTOR_HISTOGRAM_UMAX(
      "experimental.vector.histogram.umax", "21-: void (anyvec, anyint, i1x0) | plain argmemonly"),
  EXPERIMENTAL_VECTOR_HISTOGRAM_UMIN(
      "experimental.vector.histogram.umin", "21-: void (anyvec, anyint, i1x0) | plain argmemonly"),
  EXPERIMENTAL_VECTOR_INSERT(
      "experimental.vector.insert", "12-14: anyvec (#0, anyvec, i64 immarg) | pure"),
  EXPERIMENTAL_VECTOR_INTERLEAVE2(
      "experimental.vector.interleave2", "17-18: anyvec (#0/2, #0/2) | pure"),
  EXPERIMENTAL_VECTOR_MATCH(
      "experimental.vector.match", "20-: i1x0 (anyvec, anyvec, i1x0) | pure speculatable@22-"),
  EXPERIMENTAL_VECTOR_PARTIAL_REDUCE_ADD(
      "experimental.vector.partial.reduce.add", "19-21: #0 (anyvec, anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_ADD(
      "experimental.vector.reduce.add", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_AND(
      "experimental.vector.reduce.and", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_FADD(
      "experimental.vector.reduce.fadd", "-8: anyfloat (anyfloat, anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_FMAX(
      "experimental.vector.reduce.fmax", "-8: anyfloat (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_FMIN(
      "experimental.vector.reduce.fmin", "-8: anyfloat (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_FMUL(
      "experimental.vector.reduce.fmul", "-8: anyfloat (anyfloat, anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_MUL(
      "experimental.vector.reduce.mul", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_OR(
      "experimental.vector.reduce.or", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_SMAX(
      "experimental.vector.reduce.smax", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_SMIN(
      "experimental.vector.reduce.smin", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_UMAX(
      "experimental.vector.reduce.umax", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_UMIN(
      "experimental.vector.reduce.umin", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_V2_FADD(
      "experimental.vector.reduce.v2.fadd", "9-11: anyfloat (#0, anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_V2_FMUL(
      "experimental.vector.reduce.v2.fmul", "9-11: anyfloat (#0, anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REDUCE_XOR(
      "experimental.vector.reduce.xor", "-8: anyint (anyvec); 9-11: elem0 (anyvec) | pure"),
  EXPERIMENTAL_VECTOR_REVERSE("experimental.vector.reverse", "13-18: anyvec (#0) | pure"),
  EXPERIMENTAL_VECTOR_SPLICE(
      "experimental.vector.splice", "13-18: anyvec (#0, #0, i32 immarg) | pure"),
  EXPERIMENTAL_VP_REVERSE(
      "experimental.vp.reverse", "18-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  EXPERIMENTAL_VP_SPLAT("experimental.vp.splat", "19-21: anyvec (elem0, i1x0, i32) | pure"),
  EXPERIMENTAL_VP_SPLICE(
      "experimental.vp.splice",
      "14-: anyvec (#0, #0, i32 immarg, i1x0, i32, i32) | pure speculatable@22-"),
  EXPERIMENTAL_VP_STRIDED_LOAD(
      "experimental.vp.strided.load",
      "15-: anyvec (anyptr nocapture, anyint, i1x0, i32) | plain argmemonly readonly"),
  EXPERIMENTAL_VP_STRIDED_STORE(
      "experimental.vp.strided.store",
      "15-: void (anyvec, anyptr nocapture, anyint, i1x0, i32) | plain argmemonly writeonly"),
  EXPERIMENTAL_WIDENABLE_CONDITION(
      "experimental.widenable.condition",
      "8-: i1 noundef@17- () | plain inaccessiblememonly speculatable@10-"),
  FABS("fabs", "anyfloat (#0) | total", Trait.LANEWISE),
  FAKE_USE(
      "fake.use",
      "20-: void (...) | nounwind nocallback@21- nofree@21- nosync@21- willreturn@21- inaccessiblememonly@21-"),
  FLOOR("floor", "anyfloat (#0) | total", Trait.LANEWISE),
  FLT_ROUNDS(
      "flt.rounds",
      "-15: i32 () | nounwind inaccessiblememonly@11- willreturn@11- nofree nosync nocallback"),
  FMA("fma", "anyfloat (#0, #0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  FMULADD("fmuladd", "anyfloat (#0, #0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  FPTOSI_SAT("fptosi.sat", "12-: anyint (anyfloat) | total", Trait.LANEWISE),
  FPTOUI_SAT("fptoui.sat", "12-: anyint (anyfloat) | total", Trait.LANEWISE),
  FPTRUNC_ROUND(
      "fptrunc.round",
      "15-: anyfloat (anyfloat, md) | pure speculatable@16- nocreateundeforpoison"),
  FRAMEADDRESS("frameaddress", "-9: ptr (i32 immarg); 10-: anyptr (i32 immarg) | plain12 readnone"),
  FREXP("frexp", "17-: {anyfloat+anyint} (#0) | total"),
  FSHL("fshl", "anyint (#0, #0, #0) | total", Trait.LANEWISE),
  FSHR("fshr", "anyint (#0, #0, #0) | total", Trait.LANEWISE),
  GCREAD("gcread", "ptr (ptr, ptr*) | argmemonly nounwind readonly"),
  GCROOT("gcroot", "void (ptr*, ptr) | nounwind"),
  GCWRITE("gcwrite", "void (ptr, ptr nocapture, ptr* nocapture) | argmemonly nounwind"),
  GET_ACTIVE_LANE_MASK(
      "get.active.lane.mask",
      "11-: anyvec (anyint, #1) | nosync@- nounwind readnone willreturn nofree nocallback speculatable@22-"),
  GET_DYNAMIC_AREA_OFFSET("get.dynamic.area.offset", "anyint () | plain12"),
  GET_FPENV("get.fpenv", "17-: anyint () | plain inaccessiblememonly"),
  GET_FPMODE("get.fpmode", "18-: anyint () | plain inaccessiblememonly"),
  GET_ROUNDING("get.rounding", "16-: i32 () | plain inaccessiblememonly"),
  HWASAN_CHECK_MEMACCESS(
      "hwasan.check.memaccess",
      "9-: void (ptr, ptr, i32 immarg) | inaccessiblememonly@-13 nounwind"),
  HWASAN_CHECK_MEMACCESS_FIXEDSHADOW(
      "hwasan.check.memaccess.fixedshadow", "19-: void (ptr, i32 immarg, i64 immarg) | nounwind"),
  HWASAN_CHECK_MEMACCESS_SHORTGRANULES(
      "hwasan.check.memaccess.shortgranules",
      "10-: void (ptr, ptr, i32 immarg) | inaccessiblememonly@-13 nounwind"),
  HWASAN_CHECK_MEMACCESS_SHORTGRANULES_FIXEDSHADOW(
      "hwasan.check.memaccess.shortgranules.fixedshadow",
      "19-: void (ptr, i32 immarg, i64 immarg) | nounwind"),
  ICALL_BRANCH_FUNNEL("icall.branch.funnel", "void (...) | plain12"),
  INIT_TRAMPOLINE(
      "init.trampoline",
      "void (ptr nocapture writeonly@14-, ptr readnone@14-, ptr readnone@14-) | argmemonly nounwind nofree@14- nosync@14- willreturn@14- nocallback"),
  INSTRPROF_CALLSITE("instrprof.callsite", "19-: void (ptr, i64, i32, i32, ptr) | nounwind"),
  INSTRPROF_COVER("instrprof.cover", "14-: void (ptr, i64, i32, i32) | nounwind"),
  INSTRPROF_INCREMENT("instrprof.increment", "void (ptr, i64, i32, i32) | nounwind"),
  INSTRPROF_INCREMENT_STEP("instrprof.increment.step", "void (ptr, i64, i32, i32, i64) | nounwind"),
  INSTRPROF_MCDC_CONDBITMAP_UPDATE(
      "instrprof.mcdc.condbitmap.update", "18-18: void (ptr, i64, i32, ptr, i1) | nounwind"),
  INSTRPROF_MCDC_PARAMETERS("instrprof.mcdc.parameters", "18-: void (ptr, i64, i32) | nounwind"),
  INSTRPROF_MCDC_TVBITMAP_UPDATE(
      "instrprof.mcdc.tvbitmap.update",
      "18-18: void (ptr, i64, i32, i32, ptr); 19-: void (ptr, i64, i32, ptr) | nounwind"),
  INSTRPROF_TIMESTAMP("instrprof.timestamp", "17-: void (ptr, i64, i32, i32) | nounwind"),
  INSTRPROF_VALUE_PROFILE("instrprof.value.profile", "void (ptr, i64, i64, i32, i32) | nounwind"),
  INVARIANT_END("invariant.end", "void ({}*, i64 immarg, anyptr nocapture) | plain argmemonly"),
  INVARIANT_START("invariant.start", "{}* (i64 immarg, anyptr nocapture) | plain argmemonly"),
  IS_CONSTANT("is.constant", "8-: i1 (any) | pure convergent@11-"),
  IS_FPCLASS(
      "is.fpclass",
      "15-: i1x0 (anyfloat, i32 immarg) | pure speculatable@16- nocreateundeforpoison",
      Trait.LANEWISE),
  LAUNDER_INVARIANT_GROUP(
      "launder.invariant.group", "anyptr (#0) | plain inaccessiblememonly speculatable"),
  LDEXP("ldexp", "17-: anyfloat (#0, anyint) | total", Trait.LANEWISE),
  LIFETIME_END(
      "lifetime.end",
      "-21: void (i64 immarg, anyptr nocapture); 22-: void (anyptr nocapture) | plain argmemonly"),
  LIFETIME_START(
      "lifetime.start",
      "-21: void (i64 immarg, anyptr nocapture); 22-: void (anyptr nocapture) | plain argmemonly"),
  LLRINT("llrint", "9-: anyint (anyfloat) | total"),
  LLROUND("llround", "9-: anyint (anyfloat) | total"),
  LOAD_RELATIVE("load.relative", "ptr (ptr, anyint) | plain12 argmemonly readonly"),
  LOCALADDRESS("localaddress", "ptr () | plain12 readnone"),
  LOCALESCAPE("localescape", "void (...) | plain12"),
  LOCALRECOVER("localrecover", "ptr (ptr, ptr, i32 immarg) | plain12 readnone"),
  LOG("log", "anyfloat (#0) | total", Trait.LANEWISE),
  LOG10("log10", "anyfloat (#0) | total", Trait.LANEWISE),
  LOG2("log2", "anyfloat (#0) | total", Trait.LANEWISE),
  LONGJMP("longjmp", "-9: void (ptr, i32) | plain noreturn"),
  LOOP_DECREMENT("loop.decrement", "9-: i1 (anyint) | plain12 noduplicate"),
  LOOP_DECREMENT_REG(
      "loop.decrement.reg",
      "9-10: anyint (anyint, anyint); 11-: anyint (#0, #0) | plain12 noduplicate"),
  LOOP_DEPENDENCE_RAW_MASK("loop.dependence.raw.mask", "22-: anyvec (ptr, ptr, i64 immarg) | pure"),
  LOOP_DEPENDENCE_WAR_MASK("loop.dependence.war.mask", "22-: anyvec (ptr, ptr, i64 immarg) | pure"),
  LRINT("lrint", "9-: anyint (anyfloat) | total"),
  LROUND("lround", "9-: anyint (anyfloat) | total"),
  MASKED_COMPRESSSTORE(
      "masked.compressstore",
      "void (anyvec, elem0* nocapture@16-, i1x0) | plain argmemonly writeonly@12-"),
  MASKED_EXPANDLOAD(
      "masked.expandload", "anyvec (elem0* nocapture@16-, i1x0, #0) | plain readonly"),
  MASKED_GATHER(
      "masked.gather",
      "-21: anyvec (anyptrs0, i32 immarg, i1x0, #0); 22-: anyvec (anyptrs0, i1x0, #0) | plain readonly"),
  MASKED_LOAD(
      "masked.load",
      "-21: anyvec (anyptr nocapture@16-, i32 immarg, i1x0, #0); 22-: anyvec (anyptr nocapture, i1x0, #0) | plain argmemonly readonly"),
  MASKED_SCATTER(
      "masked.scatter",
      "-21: void (anyvec, anyptrs0, i32 immarg, i1x0); 22-: void (anyvec, anyptrs0, i1x0) | plain writeonly@12-"),
  MASKED_STORE(
      "masked.store",
      "-21: void (anyvec, anyptr nocapture@16-, i32 immarg, i1x0); 22-: void (anyvec, anyptr nocapture, i1x0) | plain argmemonly writeonly@12-"),
  MATRIX_COLUMN_MAJOR_LOAD(
      "matrix.column.major.load",
      "11-13: anyvec (elem0* nocapture, i64, i1 immarg, i32 immarg, i32 immarg); 14-: anyvec (elem0* nocapture, anyint, i1 immarg, i32 immarg, i32 immarg) | argmemonly nosync@- nounwind readonly willreturn nofree nocallback"),
  MATRIX_COLUMN_MAJOR_STORE(
      "matrix.column.major.store",
      "11-13: void (anyvec, elem0* nocapture writeonly, i64, i1 immarg, i32 immarg, i32 immarg); 14-: void (anyvec, elem0* nocapture writeonly, anyint, i1 immarg, i32 immarg, i32 immarg) | argmemonly nosync@- nounwind willreturn writeonly nofree nocallback"),
  MATRIX_COLUMNWISE_LOAD(
      "matrix.columnwise.load",
      "10-10: anyvec (anyptr, i32, i32 immarg, i32 immarg) | plain readonly"),
  MATRIX_COLUMNWISE_STORE(
      "matrix.columnwise.store",
      "10-10: void (anyvec, anyptr writeonly, i32, i32 immarg, i32 immarg) | plain"),
  MATRIX_MULTIPLY(
      "matrix.multiply",
      "10-: anyvec (anyvec, anyvec, i32 immarg, i32 immarg, i32 immarg) | nounwind readnone speculatable willreturn nosync@11- nofree nocallback"),
  MATRIX_TRANSPOSE(
      "matrix.transpose",
      "10-: anyvec (#0, i32 immarg, i32 immarg) | nounwind readnone speculatable willreturn nosync@11- nofree nocallback"),
  MAXIMUM("maximum", "8-: anyfloat (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  MAXIMUMNUM("maximumnum", "20-: anyfloat (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  MAXNUM("maxnum", "anyfloat (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  MEMCPY(
      "memcpy",
      "void (anyptr nocapture writeonly noalias@10-, anyptr nocapture readonly noalias@10-, anyint, i1 immarg) | argmemonly nounwind willreturn nofree nosync@12-12 nocallback"),
  MEMCPY_ELEMENT_UNORDERED_ATOMIC(
      "memcpy.element.unordered.atomic",
      "void (anyptr nocapture writeonly, anyptr nocapture readonly, anyint, i32 immarg) | argmemonly nounwind willreturn nosync@13-"),
  MEMCPY_INLINE(
      "memcpy.inline",
      "11-: void (anyptr noalias nocapture writeonly, anyptr noalias nocapture readonly, anyint immarg@-18, i1 immarg) | argmemonly nounwind willreturn nofree nosync@12-12 nocallback"),
  MEMMOVE(
      "memmove",
      "void (anyptr nocapture writeonly@12-, anyptr nocapture readonly, anyint, i1 immarg) | argmemonly nounwind willreturn nofree nosync@12-12 nocallback"),
  MEMMOVE_ELEMENT_UNORDERED_ATOMIC(
      "memmove.element.unordered.atomic",
      "void (anyptr nocapture writeonly, anyptr nocapture readonly, anyint, i32 immarg) | argmemonly nounwind willreturn nosync@13-"),
  MEMSET(
      "memset",
      "void (anyptr nocapture writeonly, i8, anyint, i1 immarg) | argmemonly nounwind willreturn writeonly@11- nofree nosync@12-12 nocallback"),
  MEMSET_ELEMENT_UNORDERED_ATOMIC(
      "memset.element.unordered.atomic",
      "void (anyptr nocapture writeonly, i8, anyint, i32 immarg) | argmemonly nounwind willreturn writeonly@11- nosync@13-"),
  MEMSET_INLINE(
      "memset.inline",
      "15-: void (anyptr nocapture writeonly, i8, anyint immarg@-18, i1 immarg) | argmemonly nocallback nofree nounwind willreturn writeonly"),
  MINIMUM("minimum", "8-: anyfloat (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  MINIMUMNUM("minimumnum", "20-: anyfloat (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  MINNUM("minnum", "anyfloat (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  MODF("modf", "21-: {#0+#0} (anyfloat) | math"),
  NEARBYINT("nearbyint", "anyfloat (#0) | total", Trait.LANEWISE),
  OBJC_ARC_ANNOTATION_BOTTOMUP_BBEND(
      "objc.arc.annotation.bottomup.bbend", "8-: void (ptr*, ptr*) | nounwind"),
  OBJC_ARC_ANNOTATION_BOTTOMUP_BBSTART(
      "objc.arc.annotation.bottomup.bbstart", "8-: void (ptr*, ptr*) | nounwind"),
  OBJC_ARC_ANNOTATION_TOPDOWN_BBEND(
      "objc.arc.annotation.topdown.bbend", "8-: void (ptr*, ptr*) | nounwind"),
  OBJC_ARC_ANNOTATION_TOPDOWN_BBSTART(
      "objc.arc.annotation.topdown.bbstart", "8-: void (ptr*, ptr*) | nounwind"),
  OBJC_AUTORELEASE("objc.autorelease", "8-: ptr (ptr returned@18-) | nounwind"),
  OBJC_AUTORELEASE_POOL_POP("objc.autoreleasePoolPop", "8-: void (ptr) | nounwind"),
  OBJC_AUTORELEASE_POOL_PUSH("objc.autoreleasePoolPush", "8-: ptr () | nounwind"),
  OBJC_AUTORELEASE_RETURN_VALUE(
      "objc.autoreleaseReturnValue", "8-: ptr (ptr returned@18-) | nounwind"),
  OBJC_CLAIM_AUTORELEASED_RETURN_VALUE(
      "objc.claimAutoreleasedReturnValue", "21-: ptr (ptr) | nounwind"),
  OBJC_CLANG_ARC_NOOP_USE("objc.clang.arc.noop.use", "13-: void (...) | plain inaccessiblememonly"),
  OBJC_CLANG_ARC_USE("objc.clang.arc.use", "8-: void (...) | nounwind"),
  OBJC_COPY_WEAK("objc.copyWeak", "8-: void (ptr*, ptr*) | nounwind"),
  OBJC_DESTROY_WEAK("objc.destroyWeak", "8-: void (ptr*) | nounwind"),
  OBJC_INIT_WEAK("objc.initWeak", "8-: ptr (ptr*, ptr) | nounwind"),
  OBJC_LOAD_WEAK("objc.loadWeak", "8-: ptr (ptr*) | nounwind"),
  OBJC_LOAD_WEAK_RETAINED("objc.loadWeakRetained", "8-: ptr (ptr*) | nounwind"),
  OBJC_MOVE_WEAK("objc.moveWeak", "8-: void (ptr*, ptr*) | nounwind"),
  OBJC_RELEASE("objc.release", "8-: void (ptr) | nounwind"),
  OBJC_RETAIN("objc.retain", "8-: ptr (ptr returned@18-) | nounwind"),
  OBJC_RETAIN_DOT_AUTORELEASE("objc.retain.autorelease", "8-: ptr (ptr returned@18-) | nounwind"),
  OBJC_RETAIN_AUTORELEASE("objc.retainAutorelease", "8-: ptr (ptr returned@18-) | nounwind"),
  OBJC_RETAIN_AUTORELEASE_RETURN_VALUE(
      "objc.retainAutoreleaseReturnValue", "8-: ptr (ptr returned@18-) | nounwind"),
  OBJC_RETAIN_AUTORELEASED_RETURN_VALUE(
      "objc.retainAutoreleasedReturnValue", "8-: ptr (ptr) | nounwind"),
  OBJC_RETAIN_BLOCK("objc.retainBlock", "8-: ptr (ptr) | nounwind"),
  OBJC_RETAINED_OBJECT("objc.retainedObject", "8-: ptr (ptr) | nounwind"),
  OBJC_STORE_STRONG("objc.storeStrong", "8-: void (ptr*, ptr) | nounwind"),
  OBJC_STORE_WEAK("objc.storeWeak", "8-: ptr (ptr*, ptr) | nounwind"),
  OBJC_SYNC_ENTER("objc.sync.enter", "8-: i32 (ptr) | nounwind"),
  OBJC_SYNC_EXIT("objc.sync.exit", "8-: i32 (ptr) | nounwind"),
  OBJC_UNRETAINED_OBJECT("objc.unretainedObject", "8-: ptr (ptr) | nounwind"),
  OBJC_UNRETAINED_POINTER("objc.unretainedPointer", "8-: ptr (ptr) | nounwind"),
  OBJC_UNSAFE_CLAIM_AUTORELEASED_RETURN_VALUE(
      "objc.unsafeClaimAutoreleasedReturnValue", "8-: ptr (ptr) | nounwind"),
  OBJECTSIZE(
      "objectsize",
      "-8: anyint (anyptr, i1, i1); 9-: anyint (anyptr, i1 immarg, i1 immarg, i1 immarg) | math"),
  PCMARKER("pcmarker", "void (i32) | plain12"),
  POW("pow", "anyfloat (#0, #0) | total", Trait.LANEWISE),
  POWI("powi", "-12: anyfloat (#0, i32); 13-: anyfloat (#0, anyint) | total"),
  PREFETCH(
      "prefetch",
      "-9: void (ptr nocapture readonly, i32 immarg, i32 immarg, i32); 10-: void (anyptr nocapture readonly, i32 immarg, i32 immarg, i32 immarg@16-) | plain inaccessiblemem_or_argmemonly"),
  PRESERVE_ARRAY_ACCESS_INDEX(
      "preserve.array.access.index",
      "9-: anyptr (anyptr, i32 immarg, i32 immarg) | plain12 readnone"),
  PRESERVE_STATIC_OFFSET("preserve.static.offset", "18-: ptr (ptr readnone) | math"),
  PRESERVE_STRUCT_ACCESS_INDEX(
      "preserve.struct.access.index",
      "9-: anyptr (anyptr, i32 immarg, i32 immarg) | plain12 readnone"),
  PRESERVE_UNION_ACCESS_INDEX(
      "preserve.union.access.index", "9-: anyptr (anyptr, i32 immarg) | plain12 readnone"),
  PROTECTED_FIELD_PTR("protected.field.ptr", "22-: anyptr (#0, i64, i1 immarg) | pure"),
  PSEUDOPROBE(
      "pseudoprobe",
      "12-: void (i64, i64, i32, i64) | inaccessiblememonly nounwind willreturn nofree@14- nosync@14- nocallback"),
  PTR_ANNOTATION(
      "ptr.annotation",
      "-11: anyptr (#0, ptr, ptr, i32); 12-15: anyptr (#0, ptr, ptr, i32, ptr); 16-: anyptr (#0, anyptr, #1, i32, #1) | plain inaccessiblememonly@13-"),
  PTRAUTH_AUTH("ptrauth.auth", "14-: i64 (i64, i32 immarg, i64) | nounwind readnone"),
  PTRAUTH_BLEND("ptrauth.blend", "14-: i64 (i64, i64) | plain16 readnone"),
  PTRAUTH_RESIGN(
      "ptrauth.resign", "14-: i64 (i64, i32 immarg, i64, i32 immarg, i64) | nounwind readnone"),
  PTRAUTH_SIGN("ptrauth.sign", "14-: i64 (i64, i32 immarg, i64) | plain16 readnone"),
  PTRAUTH_SIGN_GENERIC("ptrauth.sign.generic", "14-: i64 (i64, i64) | plain16 readnone"),
  PTRAUTH_STRIP("ptrauth.strip", "14-: i64 (i64, i32 immarg) | plain16 readnone"),
  PTRMASK(
      "ptrmask",
      "10-10: anyptr (anyptr, anyint); 11-17: anyptr (#0, anyint); 18-: any (#0, anyint) | total",
      Trait.LANEWISE),
  PUBLIC_TYPE_TEST("public.type.test", "15-: i1 (ptr, md) | math"),
  READ_REGISTER("read_register", "anyint (md) | plain16 readonly"),
  READ_VOLATILE_REGISTER("read_volatile_register", "11-: anyint (md) | nounwind"),
  READCYCLECOUNTER("readcyclecounter", "i64 () | plain12"),
  READSTEADYCOUNTER("readsteadycounter", "19-: i64 () | plain"),
  RELOC_NONE("reloc.none", "22-: void (md) | plain"),
  RESET_FPENV("reset.fpenv", "17-: void () | plain inaccessiblememonly"),
  RESET_FPMODE("reset.fpmode", "18-: void () | plain inaccessiblememonly"),
  RETURNADDRESS("returnaddress", "ptr (i32 immarg) | plain12 readnone"),
  RINT("rint", "anyfloat (#0) | total", Trait.LANEWISE),
  ROUND("round", "anyfloat (#0) | total", Trait.LANEWISE),
  ROUNDEVEN("roundeven", "11-: anyfloat (#0) | total", Trait.LANEWISE),
  SADD_SAT("sadd.sat", "8-: anyint (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  SADD_WITH_OVERFLOW(
      "sadd.with.overflow",
      "-8: {anyint+i1} (#0, #0); 9-: {anyint+i1x0} (#0, #0) | total",
      Trait.COMMUTES),
  SCMP("scmp", "19-: anyint signum@21- (anyint, #1) | total", Trait.LANEWISE),
  SDIV_FIX("sdiv.fix", "10-: anyint (#0, #0, i32 immarg) | plain12 readnone"),
  SDIV_FIX_SAT("sdiv.fix.sat", "11-: anyint (#0, #0, i32 immarg) | plain12 readnone"),
  SEH_SCOPE_BEGIN("seh.scope.begin", "13-: void () | nounwind readnone"),
  SEH_SCOPE_END("seh.scope.end", "13-: void () | nounwind readnone"),
  SEH_TRY_BEGIN("seh.try.begin", "13-: void () | nounwind willreturn writeonly"),
  SEH_TRY_END("seh.try.end", "13-: void () | nounwind willreturn writeonly"),
  SET_FPENV("set.fpenv", "17-: void (anyint) | plain inaccessiblememonly"),
  SET_FPMODE("set.fpmode", "18-: void (anyint) | plain inaccessiblememonly"),
  SET_LOOP_ITERATIONS("set.loop.iterations", "9-: void (anyint) | plain12 noduplicate"),
  SET_ROUNDING("set.rounding", "13-: void (i32) | plain inaccessiblememonly"),
  SETJMP("setjmp", "-9: i32 (ptr) | plain"),
  SIDEEFFECT("sideeffect", "void () | plain inaccessiblememonly"),
  SIGLONGJMP("siglongjmp", "-9: void (ptr, i32) | plain noreturn"),
  SIGSETJMP("sigsetjmp", "-9: i32 (ptr, i32) | plain"),
  SIN("sin", "anyfloat (#0) | total", Trait.LANEWISE),
  SINCOS("sincos", "20-: {#0+#0} (anyfloat) | math"),
  SINCOSPI("sincospi", "21-: {#0+#0} (anyfloat) | math"),
  SINH("sinh", "19-: anyfloat (#0) | math"),
  SMAX("smax", "12-: anyint (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  SMIN("smin", "12-: anyint (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  SMUL_FIX("smul.fix", "8-: anyint (#0, #0, i32 immarg) | math", Trait.COMMUTES),
  SMUL_FIX_SAT("smul.fix.sat", "9-: anyint (#0, #0, i32 immarg) | math", Trait.COMMUTES),
  SMUL_WITH_OVERFLOW(
      "smul.with.overflow",
      "-8: {anyint+i1} (#0, #0); 9-: {anyint+i1x0} (#0, #0) | total",
      Trait.COMMUTES),
  SPONENTRY("sponentry", "8-9: ptr (); 10-: anyptr () | plain12 readnone"),
  SQRT("sqrt", "anyfloat (#0) | total", Trait.LANEWISE),
  SSA_COPY("ssa.copy", "any (#0 returned) | plain12 readnone"),
  SSHL_SAT("sshl.sat", "12-: anyint (#0, #0) | math", Trait.LANEWISE),
  SSUB_SAT("ssub.sat", "8-: anyint (#0, #0) | total", Trait.LANEWISE),
  SSUB_WITH_OVERFLOW(
      "ssub.with.overflow", "-8: {anyint+i1} (#0, #0); 9-: {anyint+i1x0} (#0, #0) | total"),
  STACKADDRESS("stackaddress", "22-: anyptr () | plain"),
  STACKGUARD("stackguard", "ptr () | plain12"),
  STACKPROTECTOR("stackprotector", "void (ptr, ptr*) | plain12"),
  STACKRESTORE("stackrestore", "-17: void (ptr); 18-: void (anyptr) | plain12"),
  STACKSAVE("stacksave", "-17: ptr (); 18-: anyptr () | plain12"),
  START_LOOP_ITERATIONS("start.loop.iterations", "12-: anyint (#0) | plain noduplicate"),
  STEPVECTOR("stepvector", "20-: anyvec () | pure"),
  STRIP_INVARIANT_GROUP("strip.invariant.group", "anyptr (#0) | math"),
  SWIFT_ASYNC_CONTEXT_ADDR("swift.async.context.addr", "13-: ptr* () | nounwind readnone@-14"),
  TAN("tan", "19-: anyfloat (#0) | math", Trait.LANEWISE),
  TANH("tanh", "19-: anyfloat (#0) | math"),
  TEST_SET_LOOP_ITERATIONS("test.set.loop.iterations", "9-: i1 (anyint) | plain12 noduplicate"),
  TEST_START_LOOP_ITERATIONS(
      "test.start.loop.iterations", "13-: {anyint+i1} (#0) | plain noduplicate"),
  THREAD_POINTER("thread.pointer", "-20: ptr (); 21-: anyptr () | plain12 readnone"),
  THREADLOCAL_ADDRESS("threadlocal.address", "16-: anyptr nonnull (#0 nonnull) | math"),
  TRAP("trap", "void () | noreturn nounwind cold@8- inaccessiblememonly@18- writeonly@18-"),
  TRUNC("trunc", "anyfloat (#0) | total", Trait.LANEWISE),
  TYPE_CHECKED_LOAD("type.checked.load", "{ptr+i1} (ptr, i32, md) | pure"),
  TYPE_CHECKED_LOAD_RELATIVE("type.checked.load.relative", "17-: {ptr+i1} (ptr, i32, md) | pure"),
  TYPE_TEST("type.test", "i1 (ptr, md) | pure speculatable@13-"),
  UADD_SAT("uadd.sat", "8-: anyint (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  UADD_WITH_OVERFLOW(
      "uadd.with.overflow",
      "-8: {anyint+i1} (#0, #0); 9-: {anyint+i1x0} (#0, #0) | total",
      Trait.COMMUTES),
  UBSANTRAP(
      "ubsantrap",
      "12-: void (i8 immarg) | cold noreturn nounwind inaccessiblememonly@22- writeonly@22-"),
  UCMP("ucmp", "19-: anyint signum@21- (anyint, #1) | total", Trait.LANEWISE),
  UDIV_FIX("udiv.fix", "10-: anyint (#0, #0, i32 immarg) | plain12 readnone"),
  UDIV_FIX_SAT("udiv.fix.sat", "11-: anyint (#0, #0, i32 immarg) | plain12 readnone"),
  UMAX("umax", "12-: anyint (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  UMIN("umin", "12-: anyint (#0, #0) | total", Trait.COMMUTES | Trait.LANEWISE),
  UMUL_FIX("umul.fix", "9-: anyint (#0, #0, i32 immarg) | math", Trait.COMMUTES),
  UMUL_FIX_SAT("umul.fix.sat", "10-: anyint (#0, #0, i32 immarg) | math", Trait.COMMUTES),
  UMUL_WITH_OVERFLOW(
      "umul.with.overflow",
      "-8: {anyint+i1} (#0, #0); 9-: {anyint+i1x0} (#0, #0) | total",
      Trait.COMMUTES),
  USHL_SAT("ushl.sat", "12-: anyint (#0, #0) | math", Trait.LANEWISE),
  USUB_SAT("usub.sat", "8-: anyint (#0, #0) | total", Trait.LANEWISE),
  USUB_WITH_OVERFLOW(
      "usub.with.overflow", "-8: {anyint+i1} (#0, #0); 9-: {anyint+i1x0} (#0, #0) | total"),
  VA_COPY("va_copy", "-18: void (ptr, ptr); 19-: void (anyptr, #0) | plain12"),
  VA_END("va_end", "-18: void (ptr); 19-: void (anyptr) | plain12"),
  VA_START("va_start", "-18: void (ptr); 19-: void (anyptr) | plain12"),
  VAR_ANNOTATION(
      "var.annotation",
      "-11: void (ptr, ptr, ptr, i32); 12-15: void (ptr, ptr, ptr, i32, ptr); 16-: void (anyptr, anyptr, #1, i32, #1) | plain inaccessiblememonly@13-"),
  VECTOR_DEINTERLEAVE2("vector.deinterleave2", "19-: {#0/2+#0/2} (anyvec) | pure speculatable@22-"),
  VECTOR_DEINTERLEAVE3(
      "vector.deinterleave3", "21-: {#0/3+#0/3+#0/3} (anyvec) | pure speculatable@22-"),
  VECTOR_DEINTERLEAVE4(
      "vector.deinterleave4", "21-: {#0/4+#0/4+#0/4+#0/4} (anyvec) | pure speculatable@22-"),
  VECTOR_DEINTERLEAVE5(
      "vector.deinterleave5", "21-: {#0/5+#0/5+#0/5+#0/5+#0/5} (anyvec) | pure speculatable@22-"),
  VECTOR_DEINTERLEAVE6(
      "vector.deinterleave6",
      "21-: {#0/6+#0/6+#0/6+#0/6+#0/6+#0/6} (anyvec) | pure speculatable@22-"),
  VECTOR_DEINTERLEAVE7(
      "vector.deinterleave7",
      "21-: {#0/7+#0/7+#0/7+#0/7+#0/7+#0/7+#0/7} (anyvec) | pure speculatable@22-"),
  VECTOR_DEINTERLEAVE8(
      "vector.deinterleave8",
      "21-: {#0/8+#0/8+#0/8+#0/8+#0/8+#0/8+#0/8+#0/8} (anyvec) | pure speculatable@22-"),
  VECTOR_EXTRACT("vector.extract", "15-: anyvec (anyvec, i64 immarg) | math"),
  VECTOR_INSERT("vector.insert", "15-: anyvec (#0, anyvec, i64 immarg) | math"),
  VECTOR_INTERLEAVE2("vector.interleave2", "19-: anyvec (#0/2, #0/2) | pure speculatable@22-"),
  VECTOR_INTERLEAVE3(
      "vector.interleave3", "21-: anyvec (#0/3, #0/3, #0/3) | pure speculatable@22-"),
  VECTOR_INTERLEAVE4(
      "vector.interleave4", "21-: anyvec (#0/4, #0/4, #0/4, #0/4) | pure speculatable@22-"),
  VECTOR_INTERLEAVE5(
      "vector.interleave5", "21-: anyvec (#0/5, #0/5, #0/5, #0/5, #0/5) | pure speculatable@22-"),
  VECTOR_INTERLEAVE6(
      "vector.interleave6",
      "21-: anyvec (#0/6, #0/6, #0/6, #0/6, #0/6, #0/6) | pure speculatable@22-"),
  VECTOR_INTERLEAVE7(
      "vector.interleave7",
      "21-: anyvec (#0/7, #0/7, #0/7, #0/7, #0/7, #0/7, #0/7) | pure speculatable@22-"),
  VECTOR_INTERLEAVE8(
      "vector.interleave8",
      "21-: anyvec (#0/8, #0/8, #0/8, #0/8, #0/8, #0/8, #0/8, #0/8) | pure speculatable@22-"),
  VECTOR_PARTIAL_REDUCE_ADD("vector.partial.reduce.add", "22-: #0 (anyvec, anyvec) | math"),
  VECTOR_PARTIAL_REDUCE_FADD("vector.partial.reduce.fadd", "22-: #0 (anyfloat, anyfloat) | pure"),
  VECTOR_REDUCE_ADD("vector.reduce.add", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_AND("vector.reduce.and", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_FADD("vector.reduce.fadd", "12-: elem0 (elem0, anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_FMAX("vector.reduce.fmax", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_FMAXIMUM("vector.reduce.fmaximum", "17-: elem0 (anyvec) | math"),
  VECTOR_REDUCE_FMIN("vector.reduce.fmin", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_FMINIMUM("vector.reduce.fminimum", "17-: elem0 (anyvec) | math"),
  VECTOR_REDUCE_FMUL("vector.reduce.fmul", "12-: elem0 (elem0, anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_MUL("vector.reduce.mul", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_OR("vector.reduce.or", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_SMAX("vector.reduce.smax", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_SMIN("vector.reduce.smin", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_UMAX("vector.reduce.umax", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_UMIN("vector.reduce.umin", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REDUCE_XOR("vector.reduce.xor", "12-: elem0 (anyvec) | pure speculatable@17-"),
  VECTOR_REVERSE("vector.reverse", "19-: anyvec (#0) | pure speculatable@22-"),
  VECTOR_SPLICE("vector.splice", "19-21: anyvec (#0, #0, i32 immarg) | pure"),
  VECTOR_SPLICE_LEFT("vector.splice.left", "22-: anyvec (#0, #0, i32 immarg) | math"),
  VECTOR_SPLICE_RIGHT("vector.splice.right", "22-: anyvec (#0, #0, i32 immarg) | math"),
  VP_ABS(
      "vp.abs",
      "16-16: anyvec (#0, i1x0, i32, i1); 17-: anyvec (#0, i1, i1x0, i32) | pure speculatable@22-"),
  VP_ADD(
      "vp.add",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_AND(
      "vp.and",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_ASHR(
      "vp.ashr",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_BITREVERSE("vp.bitreverse", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_BSWAP("vp.bswap", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_CEIL("vp.ceil", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_COPYSIGN("vp.copysign", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_CTLZ(
      "vp.ctlz",
      "16-16: anyvec (#0, i1x0, i32, i1 immarg); 17-: anyvec (#0, i1 immarg, i1x0, i32) | pure speculatable@22-"),
  VP_CTPOP("vp.ctpop", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_CTTZ(
      "vp.cttz",
      "16-16: anyvec (#0, i1x0, i32, i1 immarg); 17-: anyvec (#0, i1 immarg, i1x0, i32) | pure speculatable@22-"),
  VP_CTTZ_ELTS(
      "vp.cttz.elts", "19-: anyint (anyvec, i1 immarg, i1x1, i32) | pure speculatable@22-"),
  VP_FABS("vp.fabs", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_FADD("vp.fadd", "13-: anyvec (#0, #0, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_FCMP("vp.fcmp", "15-: i1x0 (anyvec, #0, md, i1x0, i32) | pure speculatable@22-"),
  VP_FDIV("vp.fdiv", "13-: anyvec (#0, #0, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_FLOOR("vp.floor", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_FMA("vp.fma", "15-: anyvec (#0, #0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_FMUL("vp.fmul", "13-: anyvec (#0, #0, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_FMULADD("vp.fmuladd", "16-: anyvec (#0, #0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_FNEG("vp.fneg", "15-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_FPEXT("vp.fpext", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_FPTOSI("vp.fptosi", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_FPTOUI("vp.fptoui", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_FPTRUNC("vp.fptrunc", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_FREM("vp.frem", "13-: anyvec (#0, #0, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_FSHL("vp.fshl", "16-: anyvec (#0, #0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_FSHR("vp.fshr", "16-: anyvec (#0, #0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_FSUB("vp.fsub", "13-: anyvec (#0, #0, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_GATHER("vp.gather", "13-: anyvec (anyptrs0, i1x0, i32) | plain argmemonly@-15 readonly"),
  VP_ICMP("vp.icmp", "15-: i1x0 (anyvec, #0, md, i1x0, i32) | pure speculatable@22-"),
  VP_INTTOPTR("vp.inttoptr", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_IS_FPCLASS("vp.is.fpclass", "18-: i1x0 (anyvec, i32 immarg, i1x0, i32) | math"),
  VP_LLRINT("vp.llrint", "19-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_LOAD("vp.load", "13-: anyvec (anyptr nocapture, i1x0, i32) | plain argmemonly readonly"),
  VP_LOAD_FF(
      "vp.load.ff", "22-: {anyvec+i32} (anyptr nocapture, i1x0, i32) | plain argmemonly readonly"),
  VP_LRINT("vp.lrint", "19-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_LSHR(
      "vp.lshr",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_MAXIMUM("vp.maximum", "18-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_MAXNUM("vp.maxnum", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_MERGE("vp.merge", "14-: anyvec (i1x0, #0, #0, i32) | plain readnone@15- speculatable@22-"),
  VP_MINIMUM("vp.minimum", "18-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_MINNUM("vp.minnum", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_MUL(
      "vp.mul",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_NEARBYINT("vp.nearbyint", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_OR(
      "vp.or",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_PTRTOINT("vp.ptrtoint", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_REDUCE_ADD(
      "vp.reduce.add",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_AND(
      "vp.reduce.and",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_FADD(
      "vp.reduce.fadd",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_FMAX(
      "vp.reduce.fmax",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_FMAXIMUM(
      "vp.reduce.fmaximum", "19-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_REDUCE_FMIN(
      "vp.reduce.fmin",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_FMINIMUM(
      "vp.reduce.fminimum", "19-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_REDUCE_FMUL(
      "vp.reduce.fmul",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_MUL(
      "vp.reduce.mul",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_OR(
      "vp.reduce.or",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_SMAX(
      "vp.reduce.smax",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_SMIN(
      "vp.reduce.smin",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_UMAX(
      "vp.reduce.umax",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_UMIN(
      "vp.reduce.umin",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_REDUCE_XOR(
      "vp.reduce.xor",
      "14-: elem0 (elem0, anyvec, i1x0, i32) | pure speculatable@-14 speculatable@22-"),
  VP_RINT("vp.rint", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_ROUND("vp.round", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_ROUNDEVEN("vp.roundeven", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_ROUNDTOZERO("vp.roundtozero", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_SADD_SAT("vp.sadd.sat", "19-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_SCATTER("vp.scatter", "13-: void (anyvec, anyptrs0, i1x0, i32) | plain argmemonly@-15"),
  VP_SDIV(
      "vp.sdiv",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree nocallback"),
  VP_SELECT("vp.select", "14-: anyvec (i1x0, #0, #0, i32) | plain readnone@15- speculatable@22-"),
  VP_SEXT("vp.sext", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_SHL(
      "vp.shl",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_SITOFP("vp.sitofp", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_SMAX("vp.smax", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_SMIN("vp.smin", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_SQRT("vp.sqrt", "16-: anyvec (#0, i1x0, i32) | pure speculatable@22-"),
  VP_SREM(
      "vp.srem",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree nocallback"),
  VP_SSUB_SAT("vp.ssub.sat", "19-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_STORE(
      "vp.store", "13-: void (anyvec, anyptr nocapture, i1x0, i32) | plain argmemonly writeonly"),
  VP_SUB(
      "vp.sub",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_TRUNC("vp.trunc", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_UADD_SAT("vp.uadd.sat", "19-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_UDIV(
      "vp.udiv",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree nocallback"),
  VP_UITOFP("vp.uitofp", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VP_UMAX("vp.umax", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_UMIN("vp.umin", "16-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_UREM(
      "vp.urem",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree nocallback"),
  VP_USUB_SAT("vp.usub.sat", "19-: anyvec (#0, #0, i1x0, i32) | pure speculatable@22-"),
  VP_XOR(
      "vp.xor",
      "11-: anyvec (#0, #0, i1x0, i32) | nosync@- nounwind readnone willreturn nofree speculatable@12-14 speculatable@22- nocallback"),
  VP_ZEXT("vp.zext", "15-: anyvec (anyvec, i1x0, i32) | pure speculatable@22-"),
  VSCALE("vscale", "11-: anyint () | plain12 readnone speculatable@22-"),
  WRITE_REGISTER("write_register", "void (md, anyint) | nounwind nocallback@16-"),
  XRAY_CUSTOMEVENT(
      "xray.customevent",
      "-16: void (ptr nocapture readonly, i32); 17-: void (ptr nocapture readonly, i64) | nounwind writeonly"),
  XRAY_TYPEDEVENT(
      "xray.typedevent",
      "-16: void (i16, ptr nocapture readonly, i32); 17-: void (i64, ptr nocapture readonly, i64) | nounwind writeonly");

  /** What the name of every intrinsic begins with. */
  public static final String PREFIX = "llvm.";

  private static final Intrinsic[] SORTED = values();

  private final String stem;
  private final String notation;
  private final int traits;

  @SuppressWarnings("ImmutableEnumChecker") // A cache: a race only parses the row twice.
  private @Nullable Row row;

  /** What the table says of an intrinsic's meaning. */
  private static final class Trait {
    static final int COMMUTES = 1;
    static final int LANEWISE = 2;
  }

  Intrinsic(String stem, String notation) {
    this(stem, notation, 0);
  }

  Intrinsic(String stem, String notation, int traits) {
    this.stem = stem;
    this.notation = notation;
    this.traits = traits;
  }

  /** Whether the first two arguments can be swapped. */
  public boolean commutes() {
    return (traits & Trait.COMMUTES) != 0;
  }

  /** Whether it is a pure function of each lane. */
  public boolean isLanewise() {
    return (traits & Trait.LANEWISE) != 0;
  }

  /** The intrinsic that a value is a call of, else {@link #NONE}. */
  public static Intrinsic of(Value value) {
    return value instanceof Call call ? Internals.ir().intrinsic(call) : NONE;
  }

  /** The intrinsic that the function's release means by its name, else {@link #NONE}. */
  public static Intrinsic declaredBy(IrFunction function) {
    return Internals.ir().intrinsic(function);
  }

  /** Whether a value is a function with an intrinsic's name, even one that this table lacks. */
  public static boolean isReserved(Value value) {
    return value instanceof IrFunction function && function.isIntrinsic();
  }

  /** The intrinsic of any release that a function's name stands for, or {@link #NONE}. */
  public static Intrinsic byName(String name) {
    return find(name, null);
  }

  /** The intrinsic that {@code release} takes a function's name for, or {@link #NONE}. */
  public static Intrinsic byName(String name, Release release) {
    return find(name, release);
  }

  private static Intrinsic find(String name, @Nullable Release release) {
    if (!name.startsWith(PREFIX)) {
      return NONE;
    }
    for (int end = name.length(); end > PREFIX.length(); end = name.lastIndexOf('.', end - 1)) {
      Intrinsic found = withStem(name, end);
      if (found != NONE && (release == null || found.existsIn(release))) {
        return end == name.length() || found.row().isOverloaded(release) ? found : NONE;
      }
    }
    return NONE;
  }

  private static Intrinsic withStem(String name, int end) {
    int length = end - PREFIX.length();
    int low = 1;
    int high = SORTED.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      String stem = SORTED[middle].stem;
      int order = 0;
      for (int i = 0; order == 0 && i < Math.min(length, stem.length()); i++) {
        order = stem.charAt(i) - name.charAt(PREFIX.length() + i);
      }
      order = order != 0 ? order : stem.length() - length;
      if (order == 0) {
        return SORTED[middle];
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return NONE;
  }

  private Row row() {
    Row parsed = row;
    if (parsed == null) {
      parsed = new Row(notation);
      row = parsed;
    }
    return parsed;
  }

  private Signature signature(Release release) {
    Signature signature = row().signature(release);
    if (signature == null) {
      throw new InvalidIrException(releases().whyNot(baseName(), release));
    }
    return signature;
  }

  /** The name without type suffixes, such as {@code llvm.ctpop}. */
  public String baseName() {
    return PREFIX.concat(stem);
  }

  /** Whether the name after {@code llvm.} begins with {@code family}, such as {@code "vp."}. */
  public boolean isIn(String family) {
    return stem.startsWith(family);
  }

  public ReleaseRange releases() {
    return row().releases();
  }

  public boolean existsIn(Release release) {
    return this != NONE && releases().contains(release);
  }

  /** How many types the name spells out in a release that has this intrinsic. */
  public int overloadCount(Release release) {
    return signature(release).overloadCount();
  }

  /** The name of the declaration for these overload types. */
  public String mangledName(Type... overloads) {
    return Mangling.name(baseName(), overloads);
  }

  /** Whether a declaration with these overload types may have this name. */
  public boolean acceptsName(String name, Type... overloads) {
    return Mangling.matches(name, baseName(), overloads);
  }

  /**
   * The type of the declaration for these overload types, in the context's release.
   *
   * @throws InvalidIrException if the release lacks the intrinsic, or the types do not suit it
   */
  public FunctionType type(IrContext context, Type... overloads) {
    FunctionType type = signature(context.release()).instantiate(context, overloads);
    if (type == null) {
      throw new InvalidIrException(
          baseName() + " has no form for the types " + Arrays.toString(overloads));
    }
    return type;
  }

  /** The overload types that give {@code type} in its context's release, or null if none do. */
  public Type @Nullable [] overloads(FunctionType type) {
    Signature signature = row().signature(type.context().release());
    return signature == null ? null : signature.match(type);
  }

  /** The attributes that the context's release gives to a declaration of this type. */
  public AttributeList attributes(FunctionType type) {
    Release release = type.context().release();
    return row().attributes(signature(release), type, release);
  }

  /** Whether a release that has this intrinsic wants a literal constant for the parameter. */
  public boolean isImmediate(int parameter, Release release) {
    return signature(release).isImmediate(parameter, release);
  }

  /** The signature in the table's notation, for messages. */
  public String describe(Release release) {
    return signature(release).toString();
  }
}
