// The hardware writes the depth by itself.
void main()
{
}
