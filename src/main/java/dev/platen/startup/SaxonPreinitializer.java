package dev.platen.startup;

import dev.platen.xml.saxon.SaxonClassInitializer;
import org.springframework.boot.context.event.ApplicationStartingEvent;
import org.springframework.context.ApplicationListener;

/**
 * Initializes Saxon on a background thread while Spring reads the settings and scans for components. Spring waits for
 * it before it creates a bean, because a bean's static initializer may use Saxon. Boot's {@code
 * BackgroundPreinitializer} does not wait that early.
 */
class SaxonPreinitializer implements ApplicationListener<ApplicationStartingEvent> {

    @Override
    public void onApplicationEvent(ApplicationStartingEvent event) {
        Thread thread = new Thread(SaxonClassInitializer::initializeClasses, "saxon-init");
        thread.setDaemon(true);
        thread.start();
        event.getSpringApplication()
                .addInitializers(context ->
                        context.addBeanFactoryPostProcessor(beans -> SaxonClassInitializer.initializeClasses()));
    }
}
