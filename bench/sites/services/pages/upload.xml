<page stylesheet="xsl/note.xsl">
  <form>
    <field name="scan" type="file"/>
    <insert record="receipt"/>
  </form>
</page>
