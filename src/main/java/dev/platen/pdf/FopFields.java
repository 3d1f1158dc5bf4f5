package dev.platen.pdf;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import org.springframework.util.ReflectionUtils;

/** Accesses the private fields of FOP's objects to which no public API leads. */
final class FopFields {

    private FopFields() {}

    static Object getField(Object target, String name) {
        return requireNonNull(ReflectionUtils.getField(findField(target, name), target));
    }

    static void setField(Object target, String name, Object value) {
        ReflectionUtils.setField(findField(target, name), target, value);
    }

    private static Field findField(Object target, String name) {
        Field field = requireNonNull(ReflectionUtils.findField(target.getClass(), name), name);
        ReflectionUtils.makeAccessible(field);
        return field;
    }
}
