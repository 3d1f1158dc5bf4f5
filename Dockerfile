# The tags name the distribution, because the plain ones move to each new Ubuntu release and its different commands.
FROM eclipse-temurin:25-jdk-noble AS build
WORKDIR /build
COPY mvnw pom.xml ./
COPY .mvn .mvn
COPY db db
COPY config/site config/site
COPY src/main src/main
# A checkout from a ZIP file has no executable bit on mvnw.
RUN sh ./mvnw -B -q -Dquick -Dmaven.test.skip package
# Unpacked, the jar starts faster and its libraries make a layer that seldom changes.
COPY deploy/image/unpack-jar ./
RUN bash unpack-jar target/platen.jar unpacked

FROM eclipse-temurin:25-jre-noble
WORKDIR /app
COPY --from=build /build/unpacked/lib lib
COPY --from=build /build/unpacked/platen.jar platen.jar
COPY jvm.options deploy/image/create-aot-cache ./
# A variable, so that a deployment can replace these flags.
ENV JDK_JAVA_OPTIONS=@jvm.options
RUN bash create-aot-cache
COPY config config
# COPY keeps the checkout's permissions, which may not let user 10001 read.
RUN chmod -R a+rX config jvm.options && mkdir data && chown 10001:10001 data
VOLUME /app/data
USER 10001:10001
ENV PLATEN_DATA_DIR=data
EXPOSE 8080 8081
# The image has no curl, so bash makes the request.
HEALTHCHECK --interval=10s --timeout=5s --start-period=3m CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${MANAGEMENT_SERVER_PORT:-8081} && printf 'GET /actuator/health/readiness HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [[ $status == 200 ]]"]
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-XX:AOTCache=platen.aot", "-jar", "platen.jar"]
