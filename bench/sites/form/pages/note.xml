<page stylesheet="xsl/note.xsl">
  <form>
    <field name="author"/>
    <field name="message"/>
    <insert record="note"/>
  </form>
</page>
