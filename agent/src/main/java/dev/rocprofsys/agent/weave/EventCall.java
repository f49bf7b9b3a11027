package dev.rocprofsys.agent.weave;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.Advice.ArgumentHandler;
import net.bytebuddy.asm.Advice.OffsetMapping;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.assign.TypeCasting;
import net.bytebuddy.implementation.bytecode.assign.primitive.PrimitiveWideningDelegate;
import net.bytebuddy.implementation.bytecode.constant.LongConstant;
import net.bytebuddy.implementation.bytecode.member.MethodInvocation;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import org.jspecify.annotations.Nullable;

/** Makes the bytecode that calls an event with its typed operands, and leaves a {@code long} on the stack. */
final class EventCall implements OffsetMapping {
    private static final Assigner.Typing CAST = Assigner.Typing.DYNAMIC;

    /** The site that is being woven. The advice is parsed once, and this mapping serves all its uses. */
    @Nullable
    Site site;

    @Override
    public OffsetMapping.Target resolve(
            TypeDescription type, MethodDescription method, Assigner assigner, ArgumentHandler locals, Sort sort) {
        Site current = Objects.requireNonNull(site);
        MethodDescription event = sort == Sort.ENTER ? current.before() : current.after();
        List<StackManipulation> code = new ArrayList<>();
        if (event != null) {
            code.add(MethodVariableAccess.REFERENCE.loadFrom(locals.named(HookAdvice.LISTENER)));
            code.add(TypeCasting.to(event.getDeclaringType()));
            for (ParameterDescription parameter : event.getParameters()) {
                code.add(operand(parameter)
                        .resolve(type, method, assigner, locals, sort)
                        .resolveRead());
            }
            code.add(MethodInvocation.invoke(event));
        }
        if (event == null || event.getReturnType().represents(void.class)) {
            code.add(LongConstant.ONE);
        } else if (event.getReturnType().represents(boolean.class)) {
            code.add(PrimitiveWideningDelegate.INTEGER.widenTo(describe(long.class)));
        }
        return new OffsetMapping.Target.ForStackManipulation(new StackManipulation.Compound(code));
    }

    private static OffsetMapping operand(ParameterDescription parameter) {
        TypeDescription.Generic type = parameter.getType().asRawType();
        for (AnnotationDescription annotation : parameter.getDeclaredAnnotations()) {
            TypeDescription source = annotation.getAnnotationType();
            if (source.represents(Advice.This.class)) {
                return new ForThisReference(type, true, CAST, false);
            } else if (source.represents(Advice.Argument.class)) {
                return new ForArgument.Unresolved(
                        type, true, CAST, annotation.getValue("value").resolve(Integer.class));
            } else if (source.represents(Advice.FieldValue.class)) {
                return new ForField.Unresolved.WithImplicitType(
                        type, true, CAST, annotation.getValue("value").resolve(String.class));
            } else if (source.represents(Advice.Enter.class)) {
                return new ForEnterValue(type, describe(long.class), true, CAST);
            } else if (source.represents(Advice.Return.class)) {
                return new ForReturnValue(type, true, CAST);
            } else if (source.represents(Advice.Thrown.class)) {
                return new ForThrowable(type, true, CAST);
            }
        }
        throw new IllegalStateException(parameter + " of " + parameter.getDeclaringMethod() + " has no source");
    }

    private static TypeDescription.Generic describe(Class<?> type) {
        return TypeDescription.ForLoadedType.of(type).asGenericType();
    }
}
