package dev.platen.database;

import dev.platen.site.SiteDirectory;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;

/** Marks beans that exist only for a site. A static directory, which has no {@code site.xml}, opens no database. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ConditionalOnBooleanProperty(name = SiteDirectory.STATIC_PROPERTY, havingValue = false)
public @interface ConditionalOnDatabase {}
