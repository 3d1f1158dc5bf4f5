package dev.platen.bench;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.autoconfigure.TomcatServerProperties;
import org.springframework.context.annotation.Bean;

/** An ordinary Boot application. The active profile decides which controller it has. */
@SpringBootApplication(proxyBeanMethods = false)
public class Peer {

    public static void main(String[] args) {
        SpringApplication.run(Peer.class, args);
    }

    /** Sizes the write buffer as Platen does: 1/32 of the heap, divided among the connections, from 8 to 64 KB. */
    @Bean
    TomcatConnectorCustomizer writeBuffer(TomcatServerProperties tomcat) {
        long bytesPerConnection = Runtime.getRuntime().maxMemory() / 32 / tomcat.getMaxConnections();
        long bufferBytes = Math.max(8 * 1024, Math.min(bytesPerConnection, 64 * 1024));
        return connector -> connector.setProperty("socket.appWriteBufSize", Long.toString(bufferBytes));
    }
}
