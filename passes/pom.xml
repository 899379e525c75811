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

  <artifactId>bitloom-passes</artifactId>
  <name>bitloom-passes</name>
  <description>The pass manager, constant folding and the optimization passes.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-convert</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-verify</artifactId>
    </dependency>
    <!-- Compiles the rules at build time. -->
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-rules</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-parser</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-prove</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <id>compile-rules</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.bitloom.rules.generate.Generator</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.basedir}/src/main/rules</argument>
                <argument>${project.build.directory}/generated-sources/rules</argument>
                <argument>--strict</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/rules</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Proves the rules at 16, 32 and 64 bits instead of the small widths. -->
    <profile>
      <id>wide-proofs</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <wide>true</wide>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
