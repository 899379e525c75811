<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bitloom</groupId>
    <artifactId>bitloom-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bitloom-harvest</artifactId>
  <name>bitloom-harvest</name>
  <description>Finds rewrite rules in optimized modules. It is not published.</description>

  <properties>
    <bitloom.unpublished>true</bitloom.unpublished>
    <bitloom.main>dev.bitloom.harvest.Harvest</bitloom.main>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-prove</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-cli</groupId>
      <artifactId>commons-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/harvest.jar</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
