package io.dtmigrate.build;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class for one lambda or method reference, as {@link java.lang.invoke.LambdaMetafactory} would make it. */
final class LambdaClass {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String INSTANCE = "INSTANCE";
    private static final String FACTORY = "of";

    private final Type self;
    private final InvokeDynamicInsnNode site;
    private final Type implemented;
    private final Type[] captured;
    private final ClassNode type = new ClassNode();

    LambdaClass(String name, InvokeDynamicInsnNode site) {
        self = Type.getObjectType(name);
        this.site = site;
        implemented = Type.getReturnType(site.desc);
        captured = Type.getArgumentTypes(site.desc);
    }

    /** The instruction that stands in for the site. A lambda that captures nothing has one instance. */
    AbstractInsnNode creation() {
        return captured.length == 0
                ? new FieldInsnNode(Opcodes.GETSTATIC, self.getInternalName(), INSTANCE, implemented.getDescriptor())
                : new MethodInsnNode(Opcodes.INVOKESTATIC, self.getInternalName(), FACTORY, site.desc);
    }

    ClassNode define(ClassNode owner, ClassNode host) {
        int access = Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
        String[] interfaces = {implemented.getInternalName()};
        type.visit(owner.version, access, self.getInternalName(), null, OBJECT.getInternalName(), interfaces);
        type.visitSource(owner.sourceFile, null);
        type.visitNestHost(host.name);
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        defineConstructor(constructor);
        defineCreation(constructor);
        defineCall((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
        return type;
    }

    private void defineConstructor(Method constructor) {
        GeneratorAdapter code = method(Opcodes.ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            type.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, field(i), captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, field(i), captured[i]);
        }
        code.returnValue();
    }

    private void defineCreation(Method constructor) {
        boolean isShared = captured.length == 0;
        GeneratorAdapter code = method(
                Opcodes.ACC_STATIC, isShared ? Method.getMethod("void <clinit>()") : new Method(FACTORY, site.desc));
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (isShared) {
            type.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, INSTANCE, implemented.getDescriptor(), null, null);
            code.putStatic(self, INSTANCE, implemented);
        }
        code.returnValue();
    }

    /** The interface's method has the erased signature, and the actual one has the types of this use. */
    private void defineCall(Type erased, Handle body, Type actual) {
        GeneratorAdapter code = method(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        Type receiver = Type.getObjectType(body.getOwner());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        boolean constructs = body.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        if (constructs) {
            code.newInstance(receiver);
            code.dup();
        } else if (body.getTag() != Opcodes.H_INVOKESTATIC) {
            parameters.add(0, receiver);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, field(i), captured[i]);
        }
        Type[] arguments = actual.getArgumentTypes();
        for (int i = 0; i < arguments.length; i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], arguments[i]);
            convert(code, arguments[i], parameters.get(captured.length + i));
        }
        code.visitMethodInsn(opcode(body), body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
            convert(code, constructs ? receiver : Type.getReturnType(body.getDesc()), erased.getReturnType());
        }
        code.returnValue();
    }

    private static int opcode(Handle body) {
        return switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> throw new IllegalArgumentException("no instruction calls " + body);
        };
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        boolean fromPrimitive = from.getSort() < Type.ARRAY;
        boolean toPrimitive = to.getSort() < Type.ARRAY;
        if (fromPrimitive && toPrimitive) {
            code.cast(from, to);
        } else if (fromPrimitive) {
            code.valueOf(from);
        } else if (toPrimitive) {
            // ASM unboxes every number through Number, which a Character is not.
            Type unboxed = from.equals(Type.getType(Character.class)) ? Type.CHAR_TYPE : to;
            code.unbox(unboxed);
            code.cast(unboxed, to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private GeneratorAdapter method(int access, Method signature) {
        return new GeneratorAdapter(access, signature, null, null, type);
    }

    private static String field(int index) {
        return "captured" + index;
    }
}
