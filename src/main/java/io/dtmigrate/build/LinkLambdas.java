package io.dtmigrate.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A step of the build, which gives each lambda an ordinary class. Java would make and link hundreds of them in every
 * run, and its quick compiler allocates those through a native call. The code runs the same without this step.
 */
public final class LinkLambdas {
    private static final String INFIX = "$$Lambda";
    private static final String EXTENSION = ".class";

    private final Path folder;
    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Map<String, ClassNode> changed = new TreeMap<>();

    private LinkLambdas(Path folder) {
        this.folder = folder;
    }

    /** Rewrites a folder of classes in place. A second run changes nothing. */
    public static void main(String[] arguments) throws IOException {
        LinkLambdas step = new LinkLambdas(Path.of(arguments[0]));
        step.read();
        step.classes.values().forEach(step::link);
        step.write();
    }

    private void read() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(EXTENSION)).toList();
        }
        List<ClassNode> earlier = new ArrayList<>();
        for (Path file : files) {
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(type, 0);
            if (type.name.contains(INFIX)) {
                earlier.add(type);
            } else if (!type.name.startsWith("io/dtmigrate/build/")) {
                classes.put(type.name, type);
            }
        }
        for (ClassNode lambda : earlier) {
            ClassNode host = classes.get(lambda.nestHostClass);
            if (host == null || host.nestMembers == null || !host.nestMembers.contains(lambda.name)) {
                Files.delete(fileOf(lambda));
            }
        }
    }

    private void link(ClassNode owner) {
        // A class of the same nest may call the private method that holds a lambda's body.
        ClassNode host = owner.nestHostClass == null ? owner : Objects.requireNonNull(classes.get(owner.nestHostClass));
        int count = 0;
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")) {
                    LambdaClass lambda = new LambdaClass(owner.name + INFIX + ++count, site);
                    ClassNode made = lambda.define(owner, host);
                    method.instructions.set(site, lambda.creation());
                    host.visitNestMember(made.name);
                    List.of(owner, host, made).forEach(type -> changed.put(type.name, type));
                }
            }
        }
    }

    private void write() throws IOException {
        for (ClassNode type : changed.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(fileOf(type), writer.toByteArray());
        }
    }

    private Path fileOf(ClassNode type) {
        return folder.resolve(type.name + EXTENSION);
    }
}
