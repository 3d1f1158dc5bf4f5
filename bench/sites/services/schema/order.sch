<schema xmlns="http://purl.oclc.org/dsdl/schematron" queryBinding="xslt2">
  <pattern>
    <rule context="item">
      <assert test="@quantity * price &lt; 1000000">The amount exceeds the limit.</assert>
      <assert test="normalize-space(name)">The name is empty.</assert>
    </rule>
  </pattern>
</schema>
